#pragma once

#include "core/base/result.h"

#include <QLocale>
#include <QObject>

namespace pal::dataset {

constexpr qint64 maxFileBytes = qint64(2) << 30; ///< Also for each part of a workbook, unpacked.
constexpr qint64 maxRowBytes = 8 << 20;
constexpr qint64 maxRows = 10'000'000;
constexpr int maxColumns = 1000;
constexpr int maxNesting = 64;
/// Columns, and how numbers and dates are written, are learned from so many records.
constexpr std::size_t sampleRecords = 500;

inline QString sizeText(qint64 bytes) {
    return QLocale::c().formattedDataSize(bytes, 0);
}

inline QString rowTooLong() {
    return QObject::tr("it is longer than the limit of %1.").arg(sizeText(maxRowBytes));
}

inline QString tooMuchText() {
    return QObject::tr("it holds more than the limit of %L1 rows or %2 of text.")
        .arg(maxRows)
        .arg(sizeText(maxFileBytes));
}

inline QString tooManyColumns() {
    return QObject::tr("it has more than the limit of %1 columns.").arg(maxColumns);
}

inline tl::unexpected<Error> stopped() {
    return failure(QObject::tr("the reading was stopped."));
}

} // namespace pal::dataset
