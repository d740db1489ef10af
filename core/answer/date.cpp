#include "core/answer/date.h"

#include <QRegularExpression>

namespace pal::answer {
namespace {

constexpr auto monthName = R"((?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|)"
                           R"(sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?))";
constexpr auto clock = R"((?:\d\d?(?::\d\d){0,2} ?[ap](?:m\b|\.m\b\.?)|\d\d?:\d\d(?::\d\d(?:\.\d+)?)?))";

/// Each form names its year, month and day. In the last, `m` and `d` may stand the other way round.
QStringList dayForms() {
    const QString day = R"((?<d>\d\d?)(?:st|nd|rd|th)?)";
    const QString month = QString(R"((?<m>%1)\.?)").arg(monthName);
    return {R"((?<y>\d{4})[-/.](?<m>\d\d?)[-/.](?<d>\d\d?))", month + ' ' + day + R"(,? (?<y>\d{4}))",
            day + "(?: of |\\.? |-)" + month + R"((?:,? |-)(?<y>\d{4}|(?<=-)\d\d))",
            R"((?<d>\d\d?)\.(?<m>\d\d?)\.(?<y>\d{4}))", R"((?<m>\d\d?)[-/](?<d>\d\d?)[-/](?<y>\d{4}|(?<=/)\d\d))"};
}

int monthOf(const QString& text) {
    const qsizetype at = QStringView(u"janfebmaraprmayjunjulaugsepoctnovdec").indexOf(text.left(3).toLower());
    return at < 0 ? text.toInt() : static_cast<int>(at / 3 + 1);
}

} // namespace

std::optional<QTime> parseTime(const QString& text) {
    static const QRegularExpression form(R"(^(?i)(\d\d?)(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?)? ?(?:([ap])\.?m\.?)?$)");
    const auto parts = form.match(text);
    const QString half = parts.captured(4).toLower();
    const int hour = parts.captured(1).toInt();
    if ((parts.capturedLength(2) == 0 && half.isEmpty()) || (!half.isEmpty() && hour > 12)) {
        return std::nullopt;
    }
    const QTime time(half.isEmpty() ? hour : hour % 12 + (half == "p" ? 12 : 0), parts.captured(2).toInt(),
                     parts.captured(3).toInt());
    return time.isValid() ? std::optional(time) : std::nullopt;
}

std::optional<Date> parseDate(const QString& text, bool dayFirst) {
    static const QList<QRegularExpression> forms = [] {
        QList<QRegularExpression> all;
        const QString weekday = R"((?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? )?(?:the )?)";
        const QString time = QString(R"((?:(?:T|,? (?:at )?)(?<t>%1)(?:Z|[-+]00:00)?)?)").arg(clock);
        all.emplaceBack(R"(^(?:datetime\.)?date(?:time)?\((?<y>\d+), (?<m>\d+), (?<d>\d+)(?:, 0, 0)?\)$)");
        for (const QString& form : dayForms()) {
            all.emplaceBack("(?i)^" + weekday + form + time + '$');
        }
        return all;
    }();
    constexpr qsizetype maxLength = 80;
    const QString line = text.size() > maxLength ? QString() : text.simplified();
    for (const QRegularExpression& form : forms) {
        const auto parts = form.match(line);
        if (!parts.hasMatch()) {
            continue;
        }
        int year = parts.captured("y").toInt();
        if (parts.capturedLength("y") == 2) {
            year += year < 69 ? 2000 : 1900; // As POSIX reads %y.
        }
        int month = monthOf(parts.captured("m"));
        int day = parts.captured("d").toInt();
        if (&form == &forms.last() && day <= 12 && (dayFirst || month > 12)) {
            std::swap(month, day);
        }
        const Date date{QDate(year, month, day), parseTime(parts.captured("t")).value_or(QTime())};
        return date.day.isValid() ? std::optional(date) : std::nullopt;
    }
    return std::nullopt;
}

QString datePattern() {
    static const QRegularExpression name(R"(\(\?<[ymd]>)");
    return QString(R"((?i:\b(?:(?:%1)(?:[T ]%2)?|%2)(?![\d/])))").arg(dayForms().join('|').replace(name, "(?:"), clock);
}

} // namespace pal::answer
