#pragma once

#include <QString>

namespace pal {

/// Where all stored data lives: PALWB_HOME, or else the user's data folder. It may not exist yet.
QString homeFolder();

/// A file that is installed beside the running program.
QString besideProgram(const QString& name);

} // namespace pal
