// explore.cpp in C.
#include "explorer.h"
#include "radio.h"

int board_main(void) {
  static explorer_Explorer source;
  char line[EXPLORER_LINE_SIZE];
  explorer_seed(&source, 1);
  explorer_header(&source, line, sizeof line);
  for (;;) {
    print(line);
    const explorer_Input rate = explorer_choose(&source);
    const int32_t rssi = transmit((int)rate);
    if (rssi == radio_closed) return 0;
    explorer_record(&source, rate,
                    rssi == radio_lost ? explorer_Output_lost : explorer_bin_output(rssi), line,
                    sizeof line);
  }
}
