#include "core/exchange/yaml_text.h"

#include "core/prompt/header_edit.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace pal::exchange {
namespace {

constexpr qsizetype maxCharacters = 1 << 20;
constexpr int maxNesting = 32;

/// An alias counts as all that it stands for.
void checkSize(const YAML::Node& node, int depth, qsizetype& room) {
    room -= 4 + (node.IsScalar() ? std::ssize(node.Scalar()) : 0);
    if (depth > maxNesting || room < 0) {
        throw YAML::Exception(node.Mark(), room < 0 ? "its aliases make it too large" : YAML::ErrorMsg::BAD_FILE);
    }
    for (const auto& item : node) {
        if (node.IsMap()) {
            checkSize(item.first, depth + 1, room);
        }
        checkSize(node.IsMap() ? item.second : static_cast<const YAML::Node&>(item), depth + 1, room);
    }
}

} // namespace

Result<YAML::Node> loadYaml(const QString& text, int firstLine, const QString& subject) {
    if (text.size() > maxCharacters) {
        return failure(QObject::tr("%1 is larger than the limit of %2 MB.").arg(subject).arg(maxCharacters >> 20),
                       firstLine - 1 + lineAt(text, maxCharacters));
    }
    try {
        const YAML::Node header = YAML::Load(text.toStdString());
        if (!header.IsMap() && !header.IsNull()) {
            return failure(QObject::tr("%1 is not a list of “name: value” settings.").arg(subject), firstLine);
        }
        qsizetype room = 4 * maxCharacters;
        checkSize(header, 0, room);
        return header;
    } catch (const YAML::Exception& error) {
        const QString cause = error.msg == YAML::ErrorMsg::BAD_FILE
                                  ? QObject::tr("it is nested deeper than the limit of %1 levels").arg(maxNesting)
                                  : QString::fromStdString(error.msg);
        return failure(QObject::tr("%1 cannot be read as YAML: %2.").arg(subject, cause),
                       firstLine + std::max(0, error.mark.line));
    }
}

QString yamlString(const QString& text) {
    // YAML takes no C1 control or Unicode line break as it stands.
    static const QRegularExpression unsafe(
        R"((?<=--)-|(?<=\+\+)\+|[\x{7f}-\x{9f}\x{2028}\x{2029}\x{feff}\x{fffe}\x{ffff}])");
    const QString json =
        QString::fromUtf8(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact)).sliced(1).chopped(1);
    QString yaml;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : unsafe.globalMatch(json)) {
        yaml += json.sliced(done, match.capturedStart() - done);
        yaml += QString("\\u%1").arg(int{json[match.capturedStart()].unicode()}, 4, 16, QChar('0'));
        done = match.capturedEnd();
    }
    return yaml + json.sliced(done);
}

QString yamlStrings(const QStringList& texts) {
    QStringList items;
    std::ranges::transform(texts, std::back_inserter(items), yamlString);
    return '[' + items.join(", ") + ']';
}

QString yamlMap(const QList<Setting>& entries) {
    QStringList items;
    for (const auto& [key, yaml] : entries) {
        items.append(yamlString(key) + ": " + yaml);
    }
    return '{' + items.join(", ") + '}';
}

QString yamlOf(const YAML::Node& node) {
    static const QRegularExpression bare(R"(\A(true|false|True|False|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?)\z)");
    if (node.IsMap()) {
        return yamlMap(entriesOf(node));
    }
    if (node.IsSequence()) {
        QStringList items;
        for (const YAML::Node& item : node) {
            items.append(yamlOf(item));
        }
        return '[' + items.join(", ") + ']';
    }
    const QString text = textOf(node);
    const bool unquoted = node.Tag() == "?";
    return !node.IsScalar() ? "null" : unquoted && text.contains(bare) ? text.toLower() : yamlString(text);
}

QString readableYaml(const YAML::Node& node) {
    static const QRegularExpression lineBreak("\n(?=.)");
    const QString flow = yamlOf(node);
    if (!node.IsMap() || node.size() == 0) {
        return ' ' + (flow.startsWith('"') ? yamlText(textOf(node)) : flow);
    }
    QString lines;
    for (const auto& entry : node) {
        lines += '\n' + yamlText(textOf(entry.first).simplified()) + ':' + readableYaml(entry.second);
    }
    return lines.replace(lineBreak, "\n  ");
}

QString textOf(const YAML::Node& node) {
    return node.IsScalar() ? QString::fromStdString(node.Scalar()) : QString();
}

QList<Setting> entriesOf(const YAML::Node& map) {
    QList<Setting> entries;
    if (map.IsMap()) {
        for (const auto& entry : map) {
            entries.append({textOf(entry.first), yamlOf(entry.second)});
        }
    }
    return entries;
}

} // namespace pal::exchange
