#include "core/exchange/formats.h"

#include "core/exchange/helper.h"
#include "core/exchange/prompty_syntax.h"
#include "core/exchange/yaml_text.h"

#include <QJsonArray>

namespace pal::exchange {
namespace {

struct Parts {
    QString header;
    int headerLine = 1;
    QString body;
    int bodyLine = 1;
};

Result<Parts> splitHeader(const QString& text, QStringList& losses) {
    static const QRegularExpression opening(R"(\A\s*+(?:---|\+\+\+))");
    static const QRegularExpression closing(R"(\n(?:---|\+\+\+)[ \t]*+(?:\n\s*+|\z))");
    static const QRegularExpression anywhere(R"(---|\+\+\+)");
    const qsizetype start = opening.match(text).capturedEnd();
    if (start < 0) {
        return Parts{.body = text};
    }
    const QRegularExpressionMatch end = closing.match(text, start);
    if (!end.hasMatch()) {
        return failure(QObject::tr("The header that starts here is never closed. End it with a line of ---."),
                       lineAt(text, start));
    }
    if (const qsizetype early = text.indexOf(anywhere, start); early < end.capturedStart()) {
        losses.append(
            QObject::tr(
                "Prompty itself would end the header at the %1 in line %2. Here it was read to its closing line.")
                .arg(text.sliced(early, 3))
                .arg(lineAt(text, early)));
    }
    return Parts{text.sliced(start, end.capturedStart() + 1 - start), lineAt(text, start),
                 text.sliced(end.capturedEnd()), lineAt(text, end.capturedEnd())};
}

/// Takes an entry out of a map, so that what is left in the end is what did not carry over.
YAML::Node take(YAML::Node map, const char* key) {
    if (!map.IsMap() || !std::as_const(map)[key]) {
        return {};
    }
    const YAML::Node value = map[key];
    map.remove(key);
    return value;
}

/// Anything but a map stays behind.
YAML::Node takeMap(const YAML::Node& map, const char* key) {
    return map.IsMap() && map[key] && map[key].IsMap() ? take(map, key) : YAML::Node();
}

class PromptyReader {
public:
    PromptyReader(const YAML::Node& header, Draft& draft) : m_draft(draft) {
        dropReferences(header, "");
        m_draft.name = textOf(take(header, "name"));
        addSetting("description", take(header, "description"));
        readModel(takeMap(header, "model"));
        readInputs(take(header, "inputs"));
        readSample(takeMap(header, "sample"));
        readFormat(take(header, "template"));
        readMetadata(takeMap(header, "metadata"));
        nameLeftovers(header, "");
        if (!m_leftovers.isEmpty()) {
            m_draft.losses.append(QObject::tr("A template has no place for: %1.").arg(m_leftovers.join(", ")));
        }
    }

    Result<> readBody(const Parts& parts, Sandbox& sandbox) {
        if (m_format != "jinja2" && m_format != "mustache") {
            return failure(
                QObject::tr("Its template format is “%1”. Only jinja2 and mustache can be read.").arg(m_format));
        }
        const QJsonObject request{{"body", parts.body},
                                  {"line", parts.bodyLine},
                                  {"format", m_format},
                                  {"values", yamlMap(m_values)},
                                  {"omitted", QJsonArray::fromStringList(m_omitted)}};
        return callHelper(sandbox, "prompty_body.py", request).and_then([&](const QJsonObject& reply) -> Result<> {
            m_draft.losses += reply["losses"].toVariant().toStringList();
            splitTurns(reply["text"].toString());
            if (m_draft.turns.isEmpty()) {
                return failure(QObject::tr("It has no prompt."), parts.bodyLine);
            }
            m_draft.turns.first().text.prepend(m_prefix);
            m_draft.turns.last().text.append(m_suffix);
            return {};
        });
    }

private:
    /// Only the place is named: a reference's fallback may be a key.
    void dropReferences(YAML::Node node, const QString& path) {
        if (isPromptyReference(textOf(node))) {
            m_draft.losses.append(
                QObject::tr("%1 refers to the environment or a file, which is never looked up.").arg(path));
            node = YAML::Null;
        }
        for (const auto& item : node) {
            if (node.IsMap()) {
                dropReferences(item.second, (path.isEmpty() ? "" : path + '.') + textOf(item.first));
            } else if (item.IsMap()) {
                dropReferences(item, path);
            }
        }
    }

    void nameLeftovers(const YAML::Node& map, const QString& path) {
        for (const Setting& entry : entriesOf(map)) {
            if (entry.yaml != "null") {
                m_leftovers.append(path + entry.key);
            }
        }
    }

    void addSetting(const QString& key, const YAML::Node& value) {
        if (!value.IsNull()) {
            m_draft.settings.append({key, yamlOf(value)});
        }
    }

    void readModel(const YAML::Node& model) {

        for (const char* key : {"api", "apiType"}) {
            if (const QString api = textOf(take(model, key)); !api.isEmpty() && api != "chat") {
                m_leftovers.append(QString("model.%1 (%2)").arg(key, api));
            }
        }
        static const QList<std::pair<const char*, const char*>> settingFor{
            {"temperature", "temperature"},          {"maxOutputTokens", "max_tokens"}, {"max_tokens", "max_tokens"},
            {"max_completion_tokens", "max_tokens"}, {"stopSequences", "stop"},         {"stop", "stop"}};
        for (const char* group : {"options", "parameters"}) {
            const YAML::Node options = takeMap(model, group);
            for (const auto& [option, setting] : settingFor) {
                addSetting(setting, take(options, option));
            }
            nameLeftovers(options, QString("model.%1.").arg(group));
        }
        nameLeftovers(model, "model.");
    }

    void readInputs(const YAML::Node& inputs) {
        for (const auto& input : inputs) {
            if (inputs.IsMap()) {
                readInput(textOf(input.first), input.second);
            } else {
                const YAML::Node& item = input;
                readInput(item.IsScalar() ? textOf(item) : textOf(take(item, "name")),
                          item.IsMap() ? item : YAML::Node());
            }
        }
    }

    void readInput(const QString& name, const YAML::Node& input) {
        static const QMap<QString, QString> typeFor{
            {"integer", "integer"}, {"float", "number"}, {"number", "number"}, {"boolean", "bool"}};
        QString kind = textOf(take(input, "kind"));
        kind += textOf(take(input, "type"));
        if (QStringList{"thread", "image", "file", "audio"}.contains(kind)) {
            m_omitted.append(name);
            m_draft.losses.append(
                QObject::tr("The %1 input “%2” is left out: a template's inputs are text.").arg(kind, name));
            return;
        }
        const YAML::Node fallback = take(input, "default");
        const YAML::Node description = take(input, "description");
        addValue(name, fallback);
        addSample(name, input.IsMap() ? take(input, "example") : input);
        addSample(name, take(input, "sample"));
        take(input, "required");
        nameLeftovers(input, "inputs." + name + '.');

        QList<Setting>& known = m_draft.inputs[name];
        if (typeFor.contains(kind)) {
            known.append({"type", yamlString(typeFor[kind])});
        }
        if (description.IsScalar()) {
            known.append({"description", yamlString(textOf(description))});
        }
        if (fallback.IsScalar()) {
            known.append({"default", yamlString(textOf(fallback))});
        }
    }

    void addValue(const QString& name, const YAML::Node& value) {
        if (!value.IsNull()) {
            m_values.prepend({name, yamlOf(value)}); // The last of a name counts, so a default beats a sample.
        }
    }

    void addSample(const QString& name, const YAML::Node& value) {
        addValue(name, value);
        if (!value.IsNull()) {
            m_draft.losses.append(QObject::tr("Sample values do not become the inputs' defaults."));
        }
    }

    void readSample(const YAML::Node& sample) {
        for (const auto& entry : sample) {
            addSample(textOf(entry.first), entry.second);
        }
    }

    /// `template: KIND` and `template.type` in version 1; `template.format`, or its `kind`, in version 2.
    void readFormat(const YAML::Node& settings) {
        const YAML::Node format = take(settings, "format");
        for (const YAML::Node& kind : {settings, take(settings, "type"), format, take(format, "kind")}) {
            if (kind.IsScalar()) {
                m_format = textOf(kind).toLower();
            }
        }
        const YAML::Node parser = take(settings, "parser");
        if (const QString kind = textOf(parser) + textOf(take(parser, "kind")); !kind.isEmpty() && kind != "prompty") {
            m_leftovers.append(QString("template.parser (%1)").arg(kind));
        }
        nameLeftovers(format, "template.format.");
        nameLeftovers(settings, "template.");
    }

    /// What an export of ours left there.
    void readMetadata(const YAML::Node& metadata) {
        const YAML::Node ours = take(metadata, "pal");
        m_prefix = textOf(take(ours, "prefix"));
        m_suffix = textOf(take(ours, "suffix"));
        for (const auto& entry : takeMap(ours, "settings")) {
            if (const auto value = loadYaml("value: " + textOf(entry.second), 1); value && entry.second.IsScalar()) {
                addSetting(textOf(entry.first), take(*value, "value"));
            } else {
                m_leftovers.append("metadata.pal.settings." + textOf(entry.first));
            }
        }
        nameLeftovers(ours, "metadata.pal.");
        nameLeftovers(metadata, "metadata.");
    }

    void splitTurns(const QString& text) {
        Role role = Role::System;
        QStringList lines;
        const auto endTurn = [&] {
            if (const QString message = std::exchange(lines, {}).join('\n'); !message.trimmed().isEmpty()) {
                m_draft.turns.append({role, stripLineBreaks(message).text});
            }
        };
        for (const QString& line : text.split('\n')) {
            const QRegularExpressionMatch start = matchPromptyRole(line);
            if (!start.hasMatch()) {
                lines.append(line);
                continue;
            }
            endTurn();
            role = m_draft.roleFor(start.captured("role"));
            if (start.capturedLength("attributes") > 0) {
                m_draft.losses.append(QObject::tr("The attributes in “%1” are left out.").arg(line.trimmed()));
            }
        }
        endTurn();
    }

    Draft& m_draft;
    QString m_format = "jinja2";
    QList<Setting> m_values; ///< What loops and conditions are worked out for.
    QStringList m_omitted;
    QStringList m_leftovers;
    QString m_prefix;
    QString m_suffix;
};

} // namespace

Result<QList<Draft>> readPrompty(const QString& text, Sandbox& sandbox) {
    Draft draft;
    return splitHeader(text, draft.losses)
        .and_then([&](const Parts& parts) {
            return loadYaml(parts.header, parts.headerLine).and_then([&](const YAML::Node& header) {
                return PromptyReader(header, draft).readBody(parts, sandbox);
            });
        })
        .map([&] { return QList<Draft>{draft}; });
}

} // namespace pal::exchange
