#include "core/exchange/yaml_text.h"
#include "core/prompt/library.h"
#include "core/teach/lesson_file.h"

#include <QRegularExpression>

namespace pal {
namespace {

/// "KEY: VALUE" and a line break, as a block that is pleasant to edit wherever that keeps the text exactly.
QString entry(const QString& key, const QString& value, int indent = 0) {
    static const QRegularExpression plain(R"(\A(\d+|\p{L}[\p{L}\d _.,?$%'()-]*[\p{L}\d.?)])\z)");
    static const QRegularExpression unfit(R"(\A\s|\n\s*\n\z|\n[ \t]+\z|\n\t|[^\n\t\P{C}]|[\x{2028}\x{2029}])");
    const QString start = QString(indent, ' ') + key + ": ";
    if (value.contains(plain) && value.compare("null", Qt::CaseInsensitive) != 0) {
        return start + value + '\n';
    }
    if (value.isEmpty() || value.contains(unfit)) {
        return start + exchange::yamlString(value) + '\n';
    }
    QString block = start + (value.endsWith('\n') ? "|\n" : "|-\n");
    for (const QString& line : (value.endsWith('\n') ? value.chopped(1) : value).split('\n')) {
        block += (line.isEmpty() ? line : QString(indent + 2, ' ') + line) + '\n';
    }
    return block;
}

QString optionalEntry(const QString& key, const QString& value, int indent = 0) {
    return value.isEmpty() ? QString() : entry(key, value, indent);
}

QString section(const QString& key, const QMap<QString, QString>& entries) {
    static const QRegularExpression word(R"(\A(?!null\z)[a-z][\w-]*\z)");
    QString text;
    for (const auto& [name, value] : entries.asKeyValueRange()) {
        text += entry(name.contains(word) ? name : exchange::yamlString(name), value, 2);
    }
    return text.isEmpty() ? text : key + ":\n" + text;
}

/// Turns the entries' indentation into the dash of a list's item.
QString item(QString entries, int indent) {
    return entries.replace(indent - 2, 1, '-');
}

QString replyText(const Reply& reply) {
    constexpr int indent = 8;
    const QString margin(indent, ' ');
    QString text = entry("text", reply.text, indent) + optionalEntry("failure", reply.failure, indent);
    if (reply.usage) {
        text += margin + QString("tokens: [%1, %2]\n").arg(reply.usage->promptTokens).arg(reply.usage->replyTokens);
    }
    return item(reply.truncated ? text + margin + "truncated: true\n" : text, indent);
}

} // namespace

QString lessonHeading(const QString& title, const QString& summary) {
    return QString("format: %1\n").arg(lessonFormat) + entry("title", title) + optionalEntry("summary", summary);
}

QString lessonStepText(const LessonStep& step, const QList<LessonStep>& before) {
    QMap<QString, QString> known;
    for (const LessonStep& earlier : before) {
        for (const Exhibit& exhibit : earlier.exhibits) {
            known.insert(exhibit.templateName, exhibit.recording.templateText);
        }
    }
    QMap<QString, QString> used;
    Inputs inputs;
    QString solutions;
    for (const auto& [templateName, recording] : step.exhibits) {
        const QString stem = templateName.isEmpty() ? "template" : templateName;
        QString name = stem;
        for (int copy = 2; used.value(name, recording.templateText) != recording.templateText; ++copy) {
            name = stem + '-' + QString::number(copy);
        }
        used.insert(name, recording.templateText);
        inputs.insert(recording.inputs);
        solutions +=
            item(entry("template", name, 4) + optionalEntry("model", recording.model, 4), 4) + "    replies:\n";
        for (const Reply& reply : recording.replies) {
            solutions += replyText(reply);
        }
    }
    // A built-in template is written out too: it may change, and the replies were written for this text.
    used.removeIf([&](const QMap<QString, QString>::iterator& named) {
        return !shippedTemplateNames().contains(named.key()) && known.value(named.key()) == named.value();
    });
    const auto number = [](int value) { return value > 0 ? QString::number(value) : QString(); };
    const QString question = inputs.take("question");
    const bool hasView = step.view != LessonStep::View::Steps;
    return "---\n" + optionalEntry("title", step.title) + optionalEntry("text", step.text) +
           optionalEntry("reveal", step.reveal) +
           optionalEntry("show", hasView ? lessonViewNames.at(static_cast<std::size_t>(step.view)) : "") +
           optionalEntry("line", number(step.line)) + optionalEntry("attempt", number(step.attempt)) +
           entry("question", question) + section("inputs", inputs) + optionalEntry("worked", step.worked) +
           "solutions:\n" + solutions + section("templates", used);
}

} // namespace pal
