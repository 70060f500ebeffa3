// Runs the self-test, and then obeys lines from the UART: "reset", "end", or the plant's output.
// For an output it first prints the input that it had chosen.
#include "board.h"
#include "subject.h"

namespace {

char line[16];

void read_line() {
  size_t length = 0;
  for (uint8_t byte = board_get(); byte != '\n'; byte = board_get()) {
    if (length + 1 < sizeof line) line[length++] = static_cast<char>(byte);
  }
  line[length] = '\0';
}

bool line_is(const char* text) {
  for (size_t i = 0; line[i] == text[i]; ++i) {
    if (line[i] == '\0') return true;
  }
  return false;
}

void print_line(const char* text) {
  while (*text != '\0') board_put(static_cast<uint8_t>(*text++));
  board_put('\n');
}

/// The first value outside the alphabet, if the line names no output.
size_t named_output() {
  size_t output = 0;
  while (subject_output_name(output) != nullptr && !line_is(subject_output_name(output))) ++output;
  return output;
}

}  // namespace

int board_main() {
  if (subject_self_test() == 0) return 1;
  subject_seed(1);  // as `xieta simulate` does
  for (read_line(); !line_is("end"); read_line()) {
    if (line_is("reset")) {
      subject_reset();
    } else {
      print_line(subject_input_name());
      subject_step(named_output());
    }
  }
  return 0;
}
