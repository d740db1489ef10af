#include "core/prompt/header_edit.h"

#include "core/prompt/code_lines.h"
#include "core/prompt/header.h"

#include <QLocale>
#include <QRegularExpression>
#include <yaml-cpp/yaml.h>

namespace pal {
namespace {

/// Where a setting stands, or where it would be added.
struct Place {
    qsizetype first = 0;
    qsizetype count = 0;
    qsizetype indent = 0;
    YAML::Node value;
};

Place placeOf(const QStringList& lines, const YAML::Node& header, const QString& key) {
    const qsizetype closing = headerLength(lines) - 1;
    Place place{closing};
    qsizetype end = closing;
    for (const auto& entry : header) {
        const qsizetype line = entry.first.Mark().line + 1;
        place.indent = indentOf(lines[line]);
        if (place.first != closing) {
            end = line;
            break;
        }
        if (settingName(entry.first) == key) {
            place.first = line;
            place.value.reset(entry.second);
        }
    }
    // Comments and gaps above the next setting are not this one's.
    const auto isBetween = [&](const QString& line) {
        return line.trimmed().isEmpty() || (indentOf(line) <= place.indent && line.trimmed().startsWith('#'));
    };
    while (end > place.first + 1 && isBetween(lines[end - 1])) {
        --end;
    }
    place.count = end - place.first;
    return place;
}

Result<Place> findSetting(const QStringList& lines, const QString& key) {
    return loadHeader(lines).and_then([&](const YAML::Node& header) -> Result<Place> {
        if (header.Style() == YAML::EmitterStyle::Flow) {
            return failure(QObject::tr("Write each of the header's settings on a line of its own."), 2);
        }
        return placeOf(lines, header, key);
    });
}

QString trailingComment(const QString& line) {
    static const QRegularExpression comment(R"(^(?>"(?:\\.|[^"\\])*+"|(?<!\w)'[^']*+'|.)*?\K\s+#.*)");
    return comment.match(line).captured();
}

LineEdit replacing(const QStringList& lines, const Place& place, const QString& key, const QString& yamlValue) {
    if (yamlValue.isEmpty()) {
        return {place.first, place.count};
    }
    const QString margin(place.indent, ' ');
    const QString old = place.count > 0 ? lines[place.first] : margin + key;
    QStringList written = yamlValue.split('\n');
    for (QString& line : written) {
        line.prepend(&line == &written.first() || line.isEmpty() ? QString() : margin);
    }
    written[0] = old.section(':', 0, 0) + (written[0].isEmpty() ? ":" : ": ") + written[0] + trailingComment(old);
    return {place.first, place.count, written};
}

QString quoted(const QString& text) {
    YAML::Emitter out;
    out << YAML::DoubleQuoted << text.toStdString();
    return QString::fromUtf8(out.c_str());
}

bool isPlain(const QString& text) {
    static const QRegularExpression plain(R"(^(?!null\z)\w(?:[\w ./()'?!-]|:(?=\w))*(?<! )\z)",
                                          QRegularExpression::CaseInsensitiveOption);
    return plain.match(text).hasMatch();
}

} // namespace

Result<LineEdit> settingEdit(const QStringList& lines, const QString& key, const QString& yamlValue) {
    if (headerLength(lines) == 0) {
        const QStringList setting = replacing(lines, {}, key, yamlValue).lines;
        return LineEdit{0, 0, setting.isEmpty() ? setting : QStringList("---") << setting << "---"};
    }
    return findSetting(lines, key).map([&](const Place& place) { return replacing(lines, place, key, yamlValue); });
}

Result<QString> withSetting(const QString& text, const QString& key, const QString& yamlValue) {
    return settingEdit(splitLines(text), key, yamlValue).map([&](const LineEdit& edit) { return edited(text, edit); });
}

Result<LineEdit> inputDeclaration(const QStringList& lines, const QString& name) {
    const Place place = findSetting(lines, "inputs").value_or(Place());
    if (!place.value.IsMap()) {
        Template declared;
        return readHeader(lines, declared).and_then([&](qsizetype) {
            return settingEdit(lines, "inputs", yamlList(declared.inputs << name));
        });
    }
    if (place.value.Style() != YAML::EmitterStyle::Flow) {
        const QString margin(place.value.begin()->first.Mark().column, ' ');
        return LineEdit{place.first + place.count, 0, {margin + name + ": text"}};
    }
    YAML::Node grown = YAML::Clone(place.value);
    grown[name.toStdString()] = "text";
    return settingEdit(lines, "inputs", QString::fromStdString(YAML::Dump(grown)));
}

int lineOfSetting(const QStringList& lines, const QString& key) {
    const Place place = findSetting(lines, key).value_or(Place());
    return place.count > 0 ? static_cast<int>(place.first + 1) : 0;
}

QString yamlText(const QString& text) {
    static const QRegularExpression fitsABlock(R"(^\S[^\n]*(?:\n+[^\n]*\S)+\n?\z)");
    static const QRegularExpression control(R"([^\n\P{C}]|[\p{Zl}\p{Zp}])");
    static const QRegularExpression lineStart(R"(^(?=.))", QRegularExpression::MultilineOption);
    if (!fitsABlock.match(text).hasMatch() || text.contains(control)) {
        return isPlain(text) ? text : quoted(text);
    }
    const bool ends = text.endsWith('\n');
    return (ends ? "|\n" : "|-\n") + text.chopped(ends ? 1 : 0).replace(lineStart, "  ");
}

QString yamlNumber(double number) {
    return QString::number(number, 'f', QLocale::FloatingPointShortest);
}

QString yamlList(const QStringList& texts) {
    QStringList items;
    for (const QString& text : texts) {
        items.append(isPlain(text) && !text.contains(':') && !text.contains('?') ? text : quoted(text));
    }
    return '[' + items.join(", ") + ']';
}

QString stopsAsLines(const QStringList& stops) {
    return QStringList(stops)
        .replaceInStrings("\\", R"(\\)")
        .replaceInStrings("\n", R"(\n)")
        .replaceInStrings("\r", R"(\r)")
        .replaceInStrings("\t", R"(\t)")
        .join('\n');
}

QStringList stopsFromLines(const QString& lines) {
    QStringList stops = lines.split('\n', Qt::SkipEmptyParts);
    for (QString& stop : stops) {
        stop = stop.split(R"(\\)")
                   .replaceInStrings(R"(\n)", "\n")
                   .replaceInStrings(R"(\r)", "\r")
                   .replaceInStrings(R"(\t)", "\t")
                   .join('\\');
    }
    return stops;
}

QString spelling(const AnswerRule& rule) {
    static constexpr std::array kinds{"auto", "var:", "call:", "stdout", "last"};
    return kinds.at(static_cast<std::size_t>(rule.kind)) +
           (rule.kind == AnswerRule::Kind::Auto ? QString() : QString::fromStdString(rule.name));
}

QStringList moduleNames(const std::vector<std::string>& modules) {
    const auto usual = std::ranges::search(modules, defaultModules());
    QStringList names = usual.empty() ? QStringList() : QStringList("default");
    for (auto module = modules.begin(); module != modules.end(); ++module) {
        if (module < usual.begin() || module >= usual.end()) {
            names.append(QString::fromStdString(*module));
        }
    }
    return names;
}

} // namespace pal
