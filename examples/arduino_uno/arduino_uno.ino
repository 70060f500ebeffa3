// Plays the prisoner's dilemma over the serial port: type the opponent's C or D, or q to stop.
// First write policy.hpp into this folder:
//
//   xieta generate --trace ../tit_for_two_tats/log.csv --rewards ../tit_for_two_tats/rewards.csv
//                  --discount 0.95 --standalone --vectors -o policy.hpp
#include <avr/sleep.h>

#include "policy.hpp"

policy::Controller controller;

void play(policy::Input move) { Serial.print(policy::input_names[static_cast<size_t>(move)]); }

void stop() {
  Serial.flush();
  noInterrupts();
  sleep_mode();
}

void setup() {
  Serial.begin(115200);
  if (!policy::self_test()) {
    Serial.println("the self-test failed");
    stop();
  }
  play(controller.input());
}

void loop() {
  const int key = Serial.read();
  if (key == 'C') play(controller.step(policy::Output::C));
  if (key == 'D') play(controller.step(policy::Output::D));
  if (key == 'q') stop();
}
