#pragma once

#include "core/base/result.h"

#include <QMap>

#include <optional>

namespace pal {

/// Which column plays which part. What is unset is found by its usual names, and an empty name means none.
struct Mapping {
    std::optional<QString> question;
    std::optional<QString> label;
    std::optional<QString> solution;
    std::optional<QString> context; ///< Goes before the question.
    std::optional<QString> choices; ///< A column of lists, or several with commas between. They follow the question.
    QMap<QString, QString> inputs;  ///< The column of each further input.
    std::optional<QString> sheet;   ///< Of a workbook.
    std::optional<QString> header;  ///< "none" makes a table's first line a row.
    std::optional<QString> decimal; ///< "point" or "comma": what 1,234 means in a CSV file.

    bool operator==(const Mapping&) const = default;
};

/// A line PART=COLUMN for each part that is set, and input.NAME=COLUMN for each input.
QString mappingToText(const Mapping& mapping);
/// Also takes NAME=COLUMN for an input whose name is no part's, as a command line would give it.
Result<Mapping> mappingFromText(const QString& text);

} // namespace pal
