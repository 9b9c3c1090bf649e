// Lets the user name a device and give its peaks, which pasted results seldom state.
#pragma once

class QWidget;

namespace ks {

class Session;

void edit_device(QWidget& window, Session& session);

}  // namespace ks
