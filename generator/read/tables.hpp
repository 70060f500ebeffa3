#pragma once

#include <string>
#include <vector>

#include "domain/controller.hpp"
#include "domain/log.hpp"
#include "domain/model.hpp"
#include "read/log_format.hpp"
#include "read/text_file.hpp"

namespace xieta {

/// Each episode begins at a reset, and so does the row after a repeated header. But a file of one
/// episode is a run that began long before. No run spans two files. Rows are then arranged().
Log read_log(const std::vector<std::string>& paths, const LogFormat& format = {});

/// Reads a controller from `state,input,output,next`: in `state` send `input`, and on `output` go
/// to `next`. It starts in the first row's state. An output that a state does not list leaves it
/// there, and one that `symbols` lacks cannot happen. A state with both is refused, since that may
/// be a misspelling.
/// `notes`, if given, is told which rows were missing.
Controller read_controller(const std::string& path, const Symbols& symbols,
                           std::vector<std::string>* notes = nullptr);

/// Reads `state,input,output,next` and either `probability` or `low,high`, with optional `reward`
/// and `start`. States are numbered in the order in which the `state` column first shows them.
Model read_model_table(TextFile file);

/// Reads an imprecise Markov chain, `state,next,low,high`, as a model with one input and one
/// output. `probability` may stand in for the two bounds.
Model read_chain_table(const std::string& path);

}  // namespace xieta
