#include "read/boundaries.hpp"

#include "read/spelling.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_names_followed = 20'000;
/// Fewer returns than this may be a few logs that were joined.
constexpr std::size_t fewest_returns = 20;
/// Names that return in turn are a counter that wraps, if they last this many rows on average.
constexpr std::size_t shortest_counted_episode = 10;

}  // namespace

Boundaries::Boundaries(const Table& table, const LogFormat& format, std::optional<Column> device)
    : table_(table),
      episode_(table.find(format.episode.value_or("episode"))),
      has_devices_(device.has_value()) {
  if (episode_ == device) episode_.reset();
}

bool Boundaries::begins_episode(std::size_t device) {
  bool begins = is_first(device) || table_.restarted();
  if (table_.restarted()) predecessors_.clear();
  if (device >= latest_.size()) latest_.resize(device + 1);
  Name& latest = latest_[device] ? *latest_[device] : latest_[device].emplace();
  if (const std::string_view name = episode_ ? table_.symbol(*episode_) : ""; name != latest.text) {
    std::string meaning = gist(name);
    if (meaning == latest.gist) {
      table_.fail("episode '{}' follows '{}'; spell them alike, or further apart", shown(name),
                  shown(latest.text));
    }
    if (!has_devices_) note_change(latest.text, name);
    latest = {std::string(name), std::move(meaning)};
    begins = true;
  }
  episodes_ += begins ? 1 : 0;
  return begins;
}

void Boundaries::note_change(const std::string& from, std::string_view to) {
  const auto known = predecessors_.find(absl::string_view(to.data(), to.size()));
  if (known == predecessors_.end()) {
    if (predecessors_.size() < most_names_followed) predecessors_.emplace(to, from);
    return;
  }
  if (returns_++ == 0) first_return_ = table_.line();
  returns_out_of_turn_ += known->second == from ? 0 : 1;
  known->second = from;
}

void Boundaries::refuse_interleaving() const {
  const bool wraps = returns_out_of_turn_ < fewest_returns &&
                     table_.rows() >= shortest_counted_episode * episodes_;
  if (returns_ < fewest_returns || 2 * returns_ < episodes_ || wraps) return;
  const std::string column = shown(table_.header()[episode_.value()]);
  throw BadInput(
      "{}:{}: '{}' returns to an earlier value, here and {} more times; if it names devices, write "
      "device = \"{}\" under [log] in a spec, and otherwise give each episode its own value",
      table_.name(), first_return_, column, returns_ - 1, column);
}

}  // namespace xieta
