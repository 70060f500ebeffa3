// Prints a log of random inputs, until the plant closes the link.
#include "explorer.hpp"
#include "radio.h"

int board_main() {
  static explorer::Explorer source;
  char line[explorer::line_size];
  source.seed(1);
  source.header(line, sizeof line);
  for (;;) {
    print(line);
    const explorer::Input rate = source.choose();
    const int32_t rssi = transmit(static_cast<int>(rate));
    if (rssi == radio_closed) return 0;
    source.record(rate, rssi == radio_lost ? explorer::Output::lost : explorer::bin_output(rssi),
                  line, sizeof line);
  }
}
