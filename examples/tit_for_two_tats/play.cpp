// Plays the generated controller against tit-for-two-tats in the iterated prisoner's dilemma.
#include <cstdio>
#include <string>

#include "policy.hpp"

using policy::Input;
using policy::Output;

// The table is constexpr, so the build can insist on what was learned.
static_assert(policy::Controller().input() == Input::d, "the first defection is free");
static_assert(policy::Controller().after(Output::C).input() == Input::c, "a second is punished");

int main() {
  policy::Controller controller;
  int defections_in_a_row = 0;
  std::string ours;
  std::string theirs;
  for (int round = 0; round < 20; ++round) {
    const Input move = controller.input();
    const Output answer = defections_in_a_row >= 2 ? Output::D : Output::C;
    defections_in_a_row = move == Input::d ? defections_in_a_row + 1 : 0;
    controller.step(answer);

    ours += policy::input_names[static_cast<int>(move)];
    theirs += policy::output_names[static_cast<int>(answer)];
  }
  std::printf("controller: %s\nopponent:   %s\n", ours.c_str(), theirs.c_str());
}
