#include "core/dataset/cell_style.h"

#include <QDate>
#include <QObject>
#include <QRegularExpression>

namespace pal::dataset {
namespace {

/// A number whose groups and decimals have these marks, with any sign or unit symbol around it.
QRegularExpression numberWith(char group, char decimal) {
    return QRegularExpression(
        QString(R"(^[-+−\p{Sc}\h]*(?:\d+|[1-9]\d{0,2}(?:[%1\h]\d{3})+)(?:[%2]\d+)?(?:[eE][-+]?\d+)?\h?[%\p{Sc}]?$)")
            .arg(group)
            .arg(decimal));
}

const QRegularExpression& withComma() {
    static const QRegularExpression form = numberWith('.', ',');
    return form;
}

/// The number within (5) or 5-. Empty for any other cell.
QString owedIn(const QString& cell) {
    static const QRegularExpression form(R"(^(?|\((\p{Sc}?\d[\d.,]*)\)|(\d[\d.,]*)-)$)");
    return cell.endsWith(')') || cell.endsWith('-') ? form.match(cell).captured(1) : QString();
}

const QRegularExpression& slashedDate() {
    static const QRegularExpression form(R"(^(\d\d?)[-/](\d\d?)[-/](\d{4})$)");
    return form;
}

} // namespace

CellStyle CellStyle::of(const QStringList& cells, char delimiter, const QString& decimal, QStringList& notes) {
    static const QRegularExpression withPoint = numberWith(',', '.');
    bool sawComma = false;
    bool sawPoint = false;
    bool sawDayFirst = false;
    bool sawMonthFirst = false;
    bool sawNumber = false;
    QString unsettled;
    QString owed;
    for (const QString& cell : cells) {
        const bool comma = cell.contains(withComma());
        const bool point = cell.contains(withPoint);
        sawComma = sawComma || (comma && !point);
        sawPoint = sawPoint || (point && !comma);
        unsettled = comma && point && cell.contains(',') ? cell : unsettled;
        sawNumber = sawNumber || comma || point;
        owed = owedIn(cell).isEmpty() ? owed : cell;
        const auto date = slashedDate().match(cell);
        sawDayFirst = sawDayFirst || date.captured(1).toInt() > 12;
        sawMonthFirst = sawMonthFirst || date.captured(2).toInt() > 12;
    }
    // With no plain number among them, (1) and (2) name options.
    CellStyle style{.dayFirst = sawDayFirst && !sawMonthFirst, .accountants = sawNumber && !owed.isEmpty()};
    if (style.accountants) {
        notes += QObject::tr("%1 was read as a negative number.").arg(owed);
    }
    if (!decimal.isEmpty() || (delimiter != 0 && sawComma != sawPoint)) {
        // Between commas, "3,5" is as likely a list.
        style.decimalComma = decimal.isEmpty() ? sawComma && delimiter != ',' : decimal == "comma";
        style.pointGroups = style.decimalComma;
    } else if (delimiter == ';') {
        style.decimalComma = true; // Spreadsheets write semicolons because the comma is taken.
        if (!unsettled.isEmpty()) {
            notes += QObject::tr("The comma in %1 was read as a decimal comma. If it groups thousands, set "
                                 "decimal=point.")
                         .arg(unsettled);
        }
    }
    return style;
}

QString CellStyle::plainNumber(const QString& cell) const {
    if (const QString owed = accountants ? owedIn(cell) : QString(); !owed.isEmpty()) {
        return '-' + plainNumber(owed);
    }
    if (!decimalComma || !(pointGroups || cell.contains(',')) || !cell.contains(withComma())) {
        return cell;
    }
    return QString(cell).remove('.').replace(',', '.');
}

QString CellStyle::plainDate(const QString& cell) const {
    const auto parts = dayFirst ? slashedDate().match(cell) : QRegularExpressionMatch();
    const QDate date(parts.captured(3).toInt(), parts.captured(2).toInt(), parts.captured(1).toInt());
    return date.isValid() ? date.toString(Qt::ISODate) : cell;
}

} // namespace pal::dataset
