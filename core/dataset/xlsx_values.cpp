#include "core/dataset/xlsx_values.h"

#include "core/dataset/size_limits.h"

#include <QDateTime>
#include <QHash>
#include <QRegularExpression>

#include <cmath>

namespace pal::dataset {
namespace {

using Kind = NumberStyles::Kind;

constexpr int shownDigits = 15; // As many as Excel keeps.

Kind kindOfBuiltIn(int format) {
    const auto within = [&](int first, int last) { return format >= first && format <= last; };
    if (within(14, 17) || format == 22 || within(27, 36) || within(50, 58)) {
        return Kind::Date;
    }
    return within(18, 21) || within(45, 47) ? Kind::Time : within(9, 10) ? Kind::Percent : Kind::Plain;
}

Kind kindOfCode(QString code) {
    static const QRegularExpression literal(R"("[^"]*+"|[\\_*].|\[(?![hms]+\])[^\]]*+\]|General)");
    code = code.left(255).remove(literal).toLower();
    if (code.contains('d') || code.contains('y')) {
        return Kind::Date;
    }
    return code.contains('h') || code.contains('s') ? Kind::Time : code.contains('%') ? Kind::Percent : Kind::Plain;
}

/// Control characters stand as _x000D_.
QString unescaped(const QString& text) {
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    if (!text.contains("_x") && !text.contains('\r')) {
        return text;
    }
    QString plain;
    qsizetype done = 0;
    for (const auto& found : escape.globalMatch(text)) {
        plain += text.mid(done, found.capturedStart() - done) + QChar(found.captured(1).toUShort(nullptr, 16));
        done = found.capturedEnd();
    }
    return plain.append(text.mid(done)).replace("\r\n", "\n");
}

Result<> endOf(const ZippedXml& xml) {
    return xml.error() ? Result<>(tl::unexpect, *xml.error()) : Result<>();
}

} // namespace

QString readRichText(ZippedXml& xml) {
    QString text;
    for (const int depth = xml.depth(); xml.nextWithin(depth);) {
        if (xml.is(u"rPh") || text.size() > maxRowBytes) {
            xml.readText(); // rPh is a guide to pronouncing the text.
        } else if (xml.is(u"t")) {
            text += xml.readText();
        }
    }
    return unescaped(text);
}

Result<> SharedStrings::read(ZippedXml& xml) {
    bool written = m_file.open();
    while (written && xml.nextWithin()) {
        if (xml.is(u"si")) {
            written = m_file.write(readRichText(xml).toUtf8()) >= 0;
            m_starts.push_back(static_cast<std::uint32_t>(m_file.pos()));
        }
    }
    if (!written || !m_file.flush()) {
        return failure(QObject::tr("its text cannot be unpacked to a temporary file (%1).").arg(m_file.errorString()));
    }
    return endOf(xml);
}

std::optional<QString> SharedStrings::at(std::size_t index) {
    if (index >= m_starts.size() - 1 || (m_file.pos() != m_starts[index] && !m_file.seek(m_starts[index]))) {
        return std::nullopt;
    }
    return QString::fromUtf8(m_file.read(m_starts[index + 1] - m_starts[index]));
}

Result<> NumberStyles::read(ZippedXml& xml) {
    QHash<int, Kind> ownFormats;
    while (xml.nextWithin()) {
        const bool listsFormats = xml.is(u"numFmts");
        if (!listsFormats && !xml.is(u"cellXfs")) {
            continue;
        }
        for (const int depth = xml.depth(); xml.nextWithin(depth);) {
            const int format = xml.attribute(u"numFmtId").toUShort();
            if (listsFormats) {
                ownFormats.insert(format, kindOfCode(xml.attribute(u"formatCode")));
            } else if (xml.is(u"xf")) {
                m_kinds.push_back(ownFormats.value(format, kindOfBuiltIn(format)));
            }
        }
    }
    return endOf(xml);
}

QString NumberStyles::shown(const QString& number, std::size_t style, bool countsFrom1904) const {
    constexpr double lastDay = 2'958'465; // 31 December 9999
    constexpr int secondsPerDay = 86'400;
    const double value = number.toDouble();
    const Kind kind = style < m_kinds.size() ? m_kinds[style] : Kind::Plain;
    if (kind == Kind::Percent) {
        return QString::number(value * 100, 'g', shownDigits) + '%';
    }
    if (kind == Kind::Plain || !(value >= 0 && value <= lastDay)) {
        const bool hasNoise = number.contains('.') && number.size() > shownDigits && std::abs(value) < 1e11;
        return hasNoise ? QString::number(value, 'g', shownDigits) : number;
    }
    const qint64 seconds = std::llround(value * secondsPerDay);
    const QTime time = QTime(0, 0).addSecs(static_cast<int>(seconds % secondsPerDay));
    const QString minutes = time.toString(time.second() == 0 ? ":mm" : ":mm:ss");
    if (kind == Kind::Time) {
        return QString::number(seconds / 3600) + minutes;
    }
    // Excel counts a 29 February 1900 that never was.
    const QDate dayZero = countsFrom1904 ? QDate(1904, 1, 1) : QDate(1899, 12, value < 60 ? 31 : 30);
    const QString day = dayZero.addDays(seconds / secondsPerDay).toString(Qt::ISODate);
    return time == QTime(0, 0) ? day : day + time.toString(" HH") + minutes;
}

} // namespace pal::dataset
