#pragma once

#include <QString>

#include <cstdint>
#include <optional>
#include <vector>

namespace pal::answer {

/// A value as JSON, Python or numpy prints it. Numbers stay text, so that no digit is lost.
struct Literal {
    enum class Kind : std::uint8_t { Scalar, List, Set, Map };

    Kind kind = Kind::Scalar;
    QString text;
    std::vector<Literal> items; ///< Of a map: key, value, key, value.
};

/// The whole text as a list, tuple, array, set or map, nested at most 64 deep.
std::optional<Literal> parseCollection(const QString& text);

/// Items as people list them: "red, green and blue". Nothing for a single item.
std::optional<Literal> parseEnumeration(const QString& text);

} // namespace pal::answer
