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
    const size_t entry =
        xieta_override(this->state(), static_cast<size_t>(sent), Layout::input_count,
                       static_cast<size_t>(output), Layout::output_count, Layout::has_prohibitions);
    if (entry != XIETA_NO_ENTRY) {
      this->code_ = static_cast<typename Plain::State>(XIETA_READ(Layout::overrides[entry]));
    }
    return this->input();
  }
};

}  // namespace runtime
}  // namespace xieta
}

#endif
