#pragma once

#include "core/answer/label.h"

#include <QMap>

namespace pal {

/// One question of a data set.
struct Row {
    qint64 number = 0;             ///< From 1. Bad rows count; titles, the header and empty lines do not.
    qint64 line = 0;               ///< Where it starts in the file, or its row in the sheet.
    QMap<QString, QString> inputs; ///< "question", and each further input that was asked for.
    std::optional<Label> label;
    QString solution; ///< The working that came with the label.
    QString problem;  ///< Why this row cannot be used, as a sentence that names it. Empty for a good row.

    [[nodiscard]] QString question() const { return inputs.value("question"); }

    bool operator==(const Row&) const = default;
};

} // namespace pal
