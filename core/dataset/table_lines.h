#pragma once

#include "core/dataset/records.h"

namespace pal::dataset {

struct TextFile;

/// The lines of a table, as records whose fields have no names yet.
using Lines = std::unique_ptr<Records>;

/// With no delimiter, each line is one cell.
Lines csvLines(const TextFile& file, char delimiter);

class Workbook {
public:
    static Result<Workbook> open(const QString& path, const std::stop_token& stop);

    /// Those that are not hidden.
    [[nodiscard]] QStringList sheets() const;
    [[nodiscard]] Result<Lines> linesOf(const QString& sheet) const;

    struct Contents;

private:
    std::shared_ptr<Contents> m_contents;
};

} // namespace pal::dataset
