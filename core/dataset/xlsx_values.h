#pragma once

#include "core/dataset/zipped_xml.h"

#include <QTemporaryFile>

#include <cstdint>
#include <vector>

namespace pal::dataset {

/// The text of a string element, whose runs may differ in style.
QString readRichText(ZippedXml& xml);

/// A workbook's strings. They may be all of its text, so they wait in a temporary file.
class SharedStrings {
public:
    Result<> read(ZippedXml& xml);
    std::optional<QString> at(std::size_t index);

private:
    QTemporaryFile m_file;
    std::vector<std::uint32_t> m_starts{0};
};

/// What each cell style makes of a number: to a workbook, a date is a count of days and 50% is 0.5.
class NumberStyles {
public:
    Result<> read(ZippedXml& xml);
    [[nodiscard]] QString shown(const QString& number, std::size_t style, bool countsFrom1904) const;

    enum class Kind : std::uint8_t { Plain, Percent, Date, Time };

private:
    std::vector<Kind> m_kinds;
};

} // namespace pal::dataset
