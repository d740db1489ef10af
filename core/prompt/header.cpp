#include "core/prompt/header.h"

#include "core/prompt/chain.h"
#include "core/prompt/contract_settings.h"
#include "core/prompt/header_values.h"
#include "core/prompt/language.h"
#include "core/prompt/needs.h"

#include <QRegularExpression>
#include <QSet>
#include <yaml-cpp/yaml.h>

#include <functional>

namespace pal {
namespace {

using namespace header;

constexpr qsizetype maxHeaderCharacters = 64 << 10;

bool isRule(const QString& line) {
    return line.startsWith("---") && line.trimmed() == "---";
}

AnswerRule answerRule(const YAML::Node& value) {
    if (const auto rule = value.IsScalar() ? AnswerRule::parse(value.Scalar()) : std::nullopt) {
        return *rule;
    }
    throw Wanted{AnswerRule::spellings};
}

std::vector<std::string> modules(const YAML::Node& value) {
    std::vector<std::string> all;
    for (const QString& name : names(value)) {
        if (name == "default") {
            all.insert(all.end(), defaultModules().begin(), defaultModules().end());
        } else {
            all.push_back(name.toStdString());
        }
    }
    return all;
}

Method method(const YAML::Node& value) {
    const auto* found = std::ranges::find(methodNames, text(value).toLower());
    if (found == methodNames.end()) {
        throw Wanted{QObject::tr("pal, cot, direct, react or chain")};
    }
    return static_cast<Method>(found - methodNames.begin());
}

Language language(const YAML::Node& value) {
    const auto* found = std::ranges::find(languageNames, text(value).toLower());
    if (found == languageNames.end()) {
        throw Wanted{QObject::tr("python, sql or bash")};
    }
    return static_cast<Language>(found - languageNames.begin());
}

AnswerType answerType(const YAML::Node& value) {
    if (const auto type = parseAnswerType(text(value))) {
        return *type;
    }
    throw Wanted{QObject::tr("given a type out of %1").arg(answerTypeNames().join(", "))};
}

InputDetails inputDetails(Template& target, const QString& name, const YAML::Node& value) {
    InputDetails details;
    if (!value.IsMap()) {
        return value.IsNull() ? details : InputDetails{answerType(value)};
    }
    for (const auto& entry : value) {
        if (const QString key = settingName(entry.first); key == "type") {
            details.type = answerType(entry.second);
        } else if (key == "description") {
            details.description = text(entry.second);
        } else if (key == "choices") {
            setInputChoices(target, name, entry.second);
        } else if (key == "default") {
            details.defaultValue = text(entry.second);
        } else {
            throw Wanted{QObject::tr("described by type, choices, description and default, not by “%1”").arg(key)};
        }
    }
    return details;
}

void declareInputs(Template& target, const YAML::Node& value) {
    constexpr qsizetype maxInputs = 100;
    if (!value.IsMap()) {
        target.inputs = names(value);
    } else {
        for (const auto& entry : value) {
            for (const QString& name : names(entry.first)) {
                target.inputs.append(name);
                target.inputDetails.insert(name, inputDetails(target, name, entry.second));
            }
        }
    }
    target.inputs.removeDuplicates();
    target.inputs.removeAll("question");
    if (target.inputs.size() > maxInputs) {
        throw Wanted{QObject::tr("at most %1 names").arg(maxInputs)};
    }
}

using Setter = std::function<void(Template&, const YAML::Node&)>;

const QMap<QString, Setter>& settings() {
    using Value = const YAML::Node&;
    static const QMap<QString, Setter> all{
        {"description", [](Template& to, Value value) { to.description = text(value); }},
        {"method", [](Template& to, Value value) { to.method = method(value); }},
        {"language", [](Template& to, Value value) { to.environment.language = language(value); }},
        {"inputs", declareInputs},
        {"signature", setSignature},
        {"outputs", setOutputs},
        {"format", setFormat},
        {"schema", setSchema},
        {"assert", setAssertions},
        {"response", setResponse},
        {"function", setFunction},
        {"schema_mode", setSchemaMode},
        {"raw", [](Template& to, Value value) { to.raw = flag(value); }},
        {"samples", [](Template& to, Value value) { to.samples = number(value, 1, maxSamples); }},
        {"answer_type", [](Template& to, Value value) { to.answerType = answerType(value); }},
        {"temperature", [](Template& to, Value value) { to.temperature = number(value, 0.0, 2.0); }},
        {"max_tokens", [](Template& to, Value value) { to.maxTokens = number(value, 1, maxReplyTokens); }},
        {"stop",
         [](Template& to, Value value) {
             to.stops = texts(value);
             to.stops->removeAll("");
         }},
        {"attempts", [](Template& to, Value value) { to.attempts = number(value, 1, maxAttempts); }},
        {"repair", [](Template& to, Value value) { to.repair = text(value); }},
        {"repair_hints", [](Template& to, Value value) { to.repairHints = flag(value); }},
        {"answer", [](Template& to, Value value) { to.environment.answerRule = answerRule(value); }},
        {"preload", [](Template& to, Value value) { to.environment.preload = texts(value).join('\n').toStdString(); }},
        {"result", [](Template& to, Value value) { declareResult(to, text(value)); }},
        {"tools", [](Template& to, Value value) { to.environment.tools = text(value).toStdString(); }},
        {"turns", [](Template& to, Value value) { to.maxTurns = number(value, 1, maxTurnLimit); }},
        {"modules", [](Template& to, Value value) { to.environment.modules = modules(value); }},
        {"files", declareFiles},
        {"example_files", declareExampleFiles},
        {"grounding", declareGrounding},
        {"timeout",
         [](Template& to, Value value) {
             to.environment.limits.seconds = number(value, Limits::minSeconds, Limits::maxSeconds);
         }},
        {"memory",
         [](Template& to, Value value) {
             to.environment.limits.memoryMb = number(value, Limits::minMemoryMb, Limits::maxMemoryMb);
         }},
    };
    return all;
}

/// YAML counts from 0, and from below the first `---`.
int lineOf(const YAML::Mark& mark) {
    return std::max(0, mark.line) + 2;
}

Result<> apply(const YAML::Node& header, Template& target) {
    QSet<QString> seen;
    for (const auto& entry : header) {
        const QString key = settingName(entry.first);
        const int line = lineOf(entry.first.Mark());
        if (!settings().contains(key)) {
            return failure(
                QObject::tr("“%1” is not a setting. A header can set: %2.").arg(key, settings().keys().join(", ")),
                line);
        }
        if (seen.contains(key)) {
            return failure(QObject::tr("“%1” is set twice. Remove one.").arg(key), line);
        }
        seen.insert(key);
        try {
            if (!entry.second.IsNull()) {
                settings()[key](target, entry.second);
            }
        } catch (const Wanted& wanted) {
            return failure(QObject::tr("“%1” must be %2.").arg(key, wanted.what), line);
        }
    }
    return {};
}

} // namespace

qsizetype headerLength(const QStringList& lines) {
    const auto isText = [](const QString& line) { return !line.trimmed().isEmpty() && !line.startsWith('#'); };
    if (lines.isEmpty() || !isRule(lines.first())) {
        return 0;
    }
    const auto closing = std::find_if(lines.begin() + 1, lines.end(), isRule);
    // Plain prompts also use `---`, as a rule between examples. Those do not go on with `key:` or a setting.
    static const QRegularExpression key(R"(^\s*[a-z][\w-]+\s*:)");
    const auto isSetting = [](const QString& line) {
        return settings().contains(line.section(':', 0, 0).trimmed().toLower());
    };
    const auto first = std::find_if(lines.begin() + 1, closing, isText);
    if (first != closing && !key.match(*first).hasMatch() && std::none_of(first, closing, isSetting)) {
        return 0;
    }
    return std::min(lines.size(), closing - lines.begin() + 1);
}

bool namesMethod(const QStringList& lines, Method method) {
    static const QRegularExpression setting(R"(^\s*method\s*:\W*(\w+))", QRegularExpression::CaseInsensitiveOption);
    return std::any_of(lines.begin(), lines.begin() + headerLength(lines), [&](const QString& line) {
        return setting.match(line).captured(1).toLower() == methodNames.at(static_cast<std::size_t>(method));
    });
}

QString settingName(const YAML::Node& key) {
    return QString::fromStdString(key.Scalar()).toLower().replace('-', '_');
}

Result<qsizetype> readHeader(const QStringList& lines, Template& target) {
    return loadHeader(lines).and_then([&](const YAML::Node& header) { return apply(header, target); }).map([&] {
        return headerLength(lines);
    });
}

Result<YAML::Node> loadHeader(const QStringList& lines) {
    const qsizetype length = headerLength(lines);
    if (length == 0) {
        return YAML::Node();
    }
    if (length == 1 || !isRule(lines[length - 1])) {
        return failure(QObject::tr("The header that starts here is never closed. End it with a line of ---."), 1);
    }
    QString yaml;
    for (const QString& line : lines.mid(1, length - 2)) {
        yaml += quotedIfNeeded(line) + '\n';
    }
    if (yaml.size() > maxHeaderCharacters) {
        return failure(QObject::tr("The header passes the limit of %1 KB here.").arg(maxHeaderCharacters >> 10),
                       static_cast<int>(QStringView(yaml).first(maxHeaderCharacters).count('\n') + 2));
    }
    try {
        const YAML::Node header = YAML::Load(yaml.toStdString());
        if (!header.IsMap() && !header.IsNull()) {
            return failure(QObject::tr("Write each setting as “name: value”, with a space after the colon."), 2);
        }
        return header;
    } catch (const YAML::Exception& error) {
        const QString cause = error.msg == YAML::ErrorMsg::BAD_FILE ? QObject::tr("it is nested too deeply")
                                                                    : QString::fromStdString(error.msg);
        return failure(QObject::tr("The header is not valid YAML: %1.").arg(cause),
                       std::min(lineOf(error.mark), static_cast<int>(length - 1)));
    }
}

} // namespace pal
