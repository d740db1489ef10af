#pragma once

#include <QDate>
#include <QTime>

#include <optional>

namespace pal::answer {

struct Date {
    QDate day;
    QTime time; ///< Invalid when none is given.
};

/// The whole text as a date. `dayFirst` settles 01/02/2024 alone: with dots the day always leads.
std::optional<Date> parseDate(const QString& text, bool dayFirst = false);
/// Such as "15:30" or "3:30 pm".
std::optional<QTime> parseTime(const QString& text);

/// Finds what may be a date, or a time of day.
QString datePattern();

} // namespace pal::answer
