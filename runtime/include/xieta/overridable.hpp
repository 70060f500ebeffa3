#ifndef XIETA_OVERRIDABLE_HPP
#define XIETA_OVERRIDABLE_HPP

#include "xieta/controller.hpp"

extern "C++" {  // an old gcc takes system headers for C
namespace xieta {
namespace runtime {

/// A controller that can be told of an input that it did not choose.
template <class Layout>
class OverridableController : public Controller<Layout> {
  using Plain = Controller<Layout>;

 public:
  using Plain::step;

  /// Takes the plant's answer to `sent`, and returns what to send next. A value outside `Input`
  /// leaves the state as it is. So does one outside `Output`, unless there are prohibitions.
  typename Plain::Input step(typename Plain::Input sent, typename Plain::Output output) {
    if (sent == this->input()) return step(output);
    const size_t told = static_cast<size_t>(sent);
    size_t answer = static_cast<size_t>(output);
    if (Layout::has_prohibitions && !Plain::is_output(answer)) answer = 0;
    if (told < Layout::input_count && Plain::is_output(answer)) {
      const size_t row = this->state() * Layout::input_count + told;
      this->code_ = static_cast<typename Plain::State>(
          XIETA_READ(Layout::overrides[row * Layout::output_count + answer]));
    }
    return this->input();
  }
};

}  // namespace runtime
}  // namespace xieta
}

#endif
