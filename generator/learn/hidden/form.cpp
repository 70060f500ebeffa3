#include "learn/hidden/form.hpp"

#include "learn/evidence.hpp"
#include "support/numbering.hpp"

namespace xieta {

std::string Form::description() const {
  const char* moves = drive == itself  ? "that the input does not move"
                      : drive == input ? "driven by the input"
                                       : "driven by input and output";
  return std::string(moves) + (remembers_output ? ", beside the last output"
                               : shows_move     ? ", seen as they change"
                                                : "");
}

EdgeLog::EdgeLog(const Traces& log, Form shape)
    : traces(log), form(shape), base_rates(xieta::base_rates(log)) {
  constexpr std::size_t longest_piece = 2'000;
  Numbering<std::pair<std::uint32_t, Event>, std::uint32_t> number;
  sequence.reserve(log.length());
  for (const auto& [events, from_reset] : log.runs) {
    std::uint32_t context = 0;
    for (std::size_t t = 0; t < events.size(); ++t) {
      if (t % longest_piece == 0) {
        pieces.push_back(
            {sequence.size(), std::min(longest_piece, events.size() - t), from_reset && t == 0});
      }
      sequence.push_back(number({context, events[t]}));
      context = context_after(events[t]);
    }
  }
  for (const auto& [context, event] : number.keys()) edges.push_back({context, event});
}

}  // namespace xieta
