#ifndef XIETA_VERSION_H
#define XIETA_VERSION_H

/// Rises whenever tables are read differently. A generated header compiles only with its own.
#define XIETA_RUNTIME_VERSION 1

#endif
