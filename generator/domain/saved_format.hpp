#pragma once

namespace xieta {

/// What a saved model says that it is. Every release reads all earlier versions.
inline constexpr const char* saved_model_format = "xieta-model";
inline constexpr int saved_model_version = 2;

}  // namespace xieta
