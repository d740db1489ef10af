#pragma once

#include <QString>

#include <algorithm>

namespace pal {

/// Whether it names a file in one folder, and so can lead nowhere else.
inline bool isPlainFileName(const QString& name) {
    constexpr qsizetype mostBytes = 255;
    const auto isBarred = [](QChar letter) { return letter == '/' || letter.category() == QChar::Other_Control; };
    return !name.isEmpty() && name != "." && name != ".." && name.toUtf8().size() <= mostBytes &&
           std::ranges::none_of(name, isBarred);
}

} // namespace pal
