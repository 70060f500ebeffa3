#include "board.h"
#include "policy.hpp"

int board_main() {
  policy::Controller controller;
  for (int round = 0; round < 6; ++round) {
    board_put(controller.input() == policy::Input::c ? 'c' : 'd');
    controller.step(policy::Output::C);
  }
  return 0;
}
