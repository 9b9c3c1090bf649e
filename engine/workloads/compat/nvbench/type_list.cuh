// Lists of types, which are the values of type axes.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace nvbench {

template <class... Types>
struct type_list {};

namespace detail {

template <class List>
struct list_traits;

template <class... Types>
struct list_traits<type_list<Types...>> {
  static constexpr std::size_t length = sizeof...(Types);
  template <std::size_t Position>
  using at = std::tuple_element_t<Position, std::tuple<Types...>>;
  template <class... More>
  static type_list<Types..., More...> followed_by(type_list<More...>);
};

}  // namespace detail

namespace tl {

template <class List>
using size = std::integral_constant<std::size_t, detail::list_traits<List>::length>;

template <std::size_t Position, class List>
using get = typename detail::list_traits<List>::template at<Position>;

template <class First, class Second>
using concat = decltype(detail::list_traits<First>::followed_by(Second{}));

}  // namespace tl
}  // namespace nvbench
