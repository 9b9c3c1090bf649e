// Every header of the real nvbench includes this one, so it stops those from being mixed with ours.
#pragma once

#error "KernelScope does not support the nvbench header that includes this file"
