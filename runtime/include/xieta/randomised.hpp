#ifndef XIETA_RANDOMISED_HPP
#define XIETA_RANDOMISED_HPP

#include "xieta/controller.hpp"
#include "xieta/detour.h"

extern "C++" {  // an old gcc takes system headers for C
namespace xieta {
namespace runtime {

/// A controller that meets a budget by chance: on arriving in a state it draws once, and may take a
/// detour to another. It holds its state and four bytes of dice.
template <class Layout>
class RandomisedController : Controller<Layout> {
  using Plain = Controller<Layout>;

 public:
  using Input = typename Plain::Input;
  using Output = typename Plain::Output;
  using State = typename Plain::State;
  using Plain::input;
  using Plain::state;

  /// Starts in state 0 with seed 0, and makes no first draw.
  constexpr RandomisedController() : dice_(0) {}
  /// The same as seed() and then reset().
  explicit RandomisedController(uint32_t first_seed) : dice_(first_seed) { draw(); }

  /// Sets the dice, and leaves the state as it is. Any value will do.
  void seed(uint32_t value) { dice_ = value; }

  /// As Controller::step(), with a draw whenever it takes an edge.
  Input step(Output output) {
    if (Plain::is_output(Plain::heard(output))) {
      Plain::step(output);
      draw();
    }
    return input();
  }

  /// Returns to state 0, and draws. The dice roll on.
  void reset() {
    Plain::reset();
    draw();
  }

 private:
  void draw() {
    const size_t entry = xieta_detour(&dice_, Layout::chances, state(), Layout::detour_count);
    if (entry != XIETA_NO_ENTRY)
      this->code_ = static_cast<State>(XIETA_READ(Layout::detours[entry]));
  }

  uint32_t dice_;
};

}  // namespace runtime
}  // namespace xieta
}

#endif
