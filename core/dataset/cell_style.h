#pragma once

#include <QStringList>

#include <optional>

namespace pal::dataset {

/// How the file's writer spells numbers and dates. The cells that can be read one way only settle the others.
struct CellStyle {
    bool decimalComma = false;
    bool pointGroups = false; ///< 1.234 is a thousand and more.
    bool dayFirst = false;
    bool accountants = false; ///< (5) and 5- are negative.

    /// `decimal` is the mapping's. Where no cell settles what a comma means, `notes` says what was assumed.
    static CellStyle of(const QStringList& cells, char delimiter, const QString& decimal, QStringList& notes);

    /// A number with a decimal point, and any minus sign in front.
    [[nodiscard]] QString plainNumber(const QString& cell) const;
    /// A day-first date as 2024-02-01.
    [[nodiscard]] QString plainDate(const QString& cell) const;
};

} // namespace pal::dataset
