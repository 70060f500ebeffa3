#ifndef XIETA_CONTROLLER_HPP
#define XIETA_CONTROLLER_HPP

#include <stddef.h>

#include "xieta/layouts.hpp"
#include "xieta/version.h"

extern "C++" {  // an old gcc takes system headers for C
namespace xieta {
namespace runtime {

/// Runs a generated table: send `input()`, and give the plant's answer to `step()`.
///
/// It is trivially copyable and holds only its state. Every function takes constant time, and the
/// const ones also work in a static_assert.
template <class Layout>
class Controller {
 public:
  using Input = typename Layout::Input;
  using Output = typename Layout::Output;
  using State = typename Layout::Code;

  /// Starts in state 0.
  constexpr Controller() : code_(Layout::start) {}

  /// What to send now.
  constexpr Input input() const { return static_cast<Input>(Layout::input_of(code_)); }

  /// The state's number, counted from 0.
  constexpr State state() const { return Layout::state_of(code_); }

  /// The controller as it would be after `step(output)`.
  constexpr Controller after(Output output) const {
    return is_output(heard(output)) ? Controller(Layout::next_of(code_, heard(output))) : *this;
  }

  /// Takes the plant's answer to `input()`, and returns what to send next. A value outside `Output`
  /// leaves the state as it is, unless a prohibition demands a move.
  Input step(Output output) {
    const size_t index = heard(output);
    Code code = code_;  // the copy saves gcc a second load
    if (is_output(index)) code_ = code = Layout::next_of(code, index);
    return static_cast<Input>(Layout::input_of(code));
  }

  /// Returns to state 0, for a plant that starts afresh.
  void reset() { code_ = Layout::start; }

 protected:
  using Code = typename Layout::Code;

  constexpr explicit Controller(Code code) : code_(code) {}
  static constexpr bool is_output(size_t index) { return index < Layout::output_count; }

  constexpr size_t heard(Output output) const {
    return XIETA_ANSWER(static_cast<size_t>(output), Layout::output_count,
                        Layout::is_unrepeatable(Layout::input_of(code_)));
  }

  Code code_;
};

}  // namespace runtime
}  // namespace xieta
}

#endif
