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
    QString unsettled;
    for (const QString& cell : cells) {
        const bool comma = cell.contains(withComma());
        const bool point = cell.contains(withPoint);
        sawComma = sawComma || (comma && !point);
        sawPoint = sawPoint || (point && !comma);
        unsettled = comma && point && cell.contains(',') ? cell : unsettled;
        const auto date = slashedDate().match(cell);
        sawDayFirst = sawDayFirst || date.captured(1).toInt() > 12;
        sawMonthFirst = sawMonthFirst || date.captured(2).toInt() > 12;
    }
    CellStyle style{.dayFirst = sawDayFirst && !sawMonthFirst};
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
