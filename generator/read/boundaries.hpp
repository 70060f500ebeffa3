#pragma once

#include <absl/container/flat_hash_map.h>

#include <optional>
#include <string>
#include <vector>

#include "read/log_format.hpp"
#include "read/table.hpp"

namespace xieta {

/// Finds where one file's episodes begin, on each device.
class Boundaries {
 public:
  /// The table must outlive this.
  Boundaries(const Table& table, const LogFormat& format, std::optional<Column> device);

  /// Whether the current row is its device's first in this file.
  bool is_first(std::size_t device) const { return device >= latest_.size() || !latest_[device]; }
  /// Whether it is that, or follows a header, or has another episode than its device's last row.
  bool begins_episode(std::size_t device);
  std::size_t episodes() const { return episodes_; }

  /// Throws BadInput if the episodes' names keep returning, as those of interleaved devices do.
  void refuse_interleaving() const;

 private:
  struct Name {
    std::string text, gist;
  };

  void note_change(const std::string& from, std::string_view to);

  const Table& table_;
  std::optional<Column> episode_;
  bool has_devices_;
  std::vector<std::optional<Name>> latest_;  ///< By device.
  std::size_t episodes_ = 0;

  /// For some names since the last header, the one that came before.
  absl::flat_hash_map<std::string, std::string> predecessors_;
  std::size_t returns_ = 0, returns_out_of_turn_ = 0, first_return_ = 0;
};

}  // namespace xieta
