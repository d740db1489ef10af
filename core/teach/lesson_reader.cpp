#include "core/exchange/yaml_text.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/declared_inputs.h"
#include "core/prompt/library.h"
#include "core/teach/lesson_file.h"

#include <QObject>
#include <QRegularExpression>

namespace pal {
namespace {

/// Reads one document. The first fault is kept, and reading goes on with empty values.
class Document {
public:
    Document(const QStringList& lines, int firstLine) : m_lines(lines), m_firstLine(firstLine) {
        const Result<YAML::Node> loaded =
            exchange::loadYaml(lines.join('\n') + '\n', firstLine, QObject::tr("This part"));
        m_root = loaded.value_or(YAML::Node());
        m_fault = loaded.map([](const YAML::Node&) {}).map_error([](const Error& error) {
            return Error{error.message + ' ' + textAdvice(), error.line};
        });
    }

    static QString textAdvice() {
        return QObject::tr("Put text that holds signs in quotes, or start it with | and indent it with spaces on the "
                           "lines below.");
    }

    using Fields = QMap<QString, YAML::Node>;

    [[nodiscard]] const YAML::Node& root() const { return m_root; }
    [[nodiscard]] const Result<>& fault() const { return m_fault; }

    void refuse(const YAML::Node& at, const QString& message) {
        m_fault =
            m_fault.and_then([&]() -> Result<> { return failure(message, m_firstLine + std::max(0, at.Mark().line)); });
    }

    /// With no `known` names, any name will do, in the case that it has.
    Fields fields(const YAML::Node& map, const QStringList& known = {}) {
        Fields found;
        if (!map.IsMap()) {
            if (!map.IsNull()) {
                refuse(map, QObject::tr("A list of “name: value” entries is needed here."));
            }
            return found;
        }
        for (const auto& entry : map) {
            const QString name = known.isEmpty() ? text(entry.first) : text(entry.first).toLower();
            if (!known.isEmpty() && !known.contains(name)) {
                refuse(entry.first, QObject::tr("“%1” is not one of: %2.").arg(name, known.join(", ")));
            } else if (found.contains(name)) {
                refuse(entry.first, QObject::tr("“%1” is given twice. A line of --- starts each step.").arg(name));
            } else {
                found.insert(name, entry.second);
            }
        }
        return found;
    }

    QString text(const YAML::Node& node) {
        if (!node.IsScalar() && !node.IsNull()) {
            refuse(node, QObject::tr("Text is needed here.") + ' ' + textAdvice());
        }
        // To YAML, "Bus #1" is "Bus" and a comment.
        static const QRegularExpression cut(R"(\A\s+#\S)");
        const QString rest = m_lines.value(node.Mark().line).mid(node.Mark().column + exchange::textOf(node).size());
        if (node.IsScalar() && node.Tag() == "?" && rest.contains(cut)) {
            refuse(node, QObject::tr("A # would cut this text short.") + ' ' + textAdvice());
        }
        return exchange::textOf(node);
    }

    int count(const YAML::Node& node) {
        const int value = node.IsNull() ? 0 : node.as<int>(-1);
        if (value < 0) {
            refuse(node, QObject::tr("A whole number is needed here."));
        }
        return std::max(0, value);
    }

    /// A lone value stands for a list of one.
    static QList<YAML::Node> items(const YAML::Node& node) {
        QList<YAML::Node> all;
        for (std::size_t index = 0; node.IsSequence() && index < node.size(); ++index) {
            all << node[index];
        }
        return node.IsSequence() || node.IsNull() ? all : QList{node};
    }

private:
    QStringList m_lines;
    int m_firstLine;
    YAML::Node m_root;
    Result<> m_fault;
};

Reply readReply(Document& document, const YAML::Node& node) {
    if (!node.IsMap()) {
        return {document.text(node)};
    }
    const auto fields = document.fields(node, {"text", "tokens", "truncated", "failure"});
    Reply reply{.text = document.text(fields["text"]),
                .truncated = fields["truncated"].as<bool>(false),
                .failure = document.text(fields["failure"])};
    if (const auto tokens = Document::items(fields["tokens"]); !tokens.isEmpty()) {
        reply.usage = Usage{document.count(tokens.value(0)), document.count(tokens.value(1))};
    }
    return reply;
}

Exhibit readExhibit(Document& document, const YAML::Node& node, Inputs inputs,
                    const QMap<QString, QString>& templates) {
    const auto fields = document.fields(node, {"template", "model", "replies"});
    const QString name = fields.contains("template") ? document.text(fields["template"]) : defaultTemplateName;
    // Never a file, which a lesson from someone else could then send to a model.
    if (!templates.contains(name) && !shippedTemplateNames().contains(name)) {
        document.refuse(node, QObject::tr("The template “%1” is neither built in nor under “templates”.").arg(name));
        return {};
    }
    Recording recording{document.text(fields["model"]).simplified(),
                        templates.contains(name) ? templates[name] : readTemplateText(name).value_or(QString())};
    for (const YAML::Node& reply : Document::items(fields["replies"])) {
        recording.replies << readReply(document, reply);
    }
    if (recording.replies.isEmpty()) {
        document.refuse(node, QObject::tr("This solution has no “replies”."));
    }
    const Result<Problem> posed = parseTemplate(recording.templateText).and_then([&](const Template& source) {
        recording.inputs = inputsDeclaredBy(source, inputs);
        return poseProblem(source, recording.inputs);
    });
    if (!posed) {
        document.refuse(node, placed(posed.error(), name).message);
    }
    return {name, recording};
}

LessonStep readStep(Document& document, const LessonStep& before, QMap<QString, QString>& templates) {
    const auto fields = document.fields(document.root(), {"title", "text", "reveal", "question", "inputs", "worked",
                                                          "show", "line", "attempt", "solutions", "templates"});
    LessonStep step{.title = document.text(fields["title"]).simplified(),
                    .text = document.text(fields["text"]),
                    .reveal = document.text(fields["reveal"]),
                    .worked = document.text(fields["worked"]),
                    .line = document.count(fields["line"]),
                    .attempt = document.count(fields["attempt"])};
    if (fields.contains("show")) {
        const QStringList views(lessonViewNames.begin(), lessonViewNames.end());
        const qsizetype view = views.indexOf(document.text(fields["show"]).toLower());
        if (view < 0) {
            document.refuse(fields["show"], QObject::tr("“show” must be one of: %1.").arg(views.join(", ")));
        }
        step.view = static_cast<LessonStep::View>(std::max<qsizetype>(0, view));
    }
    for (const auto named = document.fields(fields["templates"]); const auto& [name, text] : named.asKeyValueRange()) {
        templates.insert(name, document.text(text));
    }
    Inputs inputs{{"question", document.text(fields["question"]).trimmed()}};
    for (const auto named = document.fields(fields["inputs"]); const auto& [name, text] : named.asKeyValueRange()) {
        inputs.insert(name, document.text(text));
    }
    const QList<YAML::Node> solutions = Document::items(fields["solutions"]);
    if (solutions.size() > maxExhibits) {
        document.refuse(fields["solutions"], QObject::tr("A step shows at most %1 solutions.").arg(maxExhibits));
    } else if (!solutions.isEmpty()) {
        for (const YAML::Node& solution : solutions) {
            step.exhibits << readExhibit(document, solution, inputs, templates);
        }
    } else if (fields.contains("question") || before.exhibits.isEmpty()) {
        document.refuse(document.root(), QObject::tr("This step needs a “question” and its “solutions”."));
    } else {
        step.exhibits = before.exhibits;
    }
    return step;
}

Lesson readHeading(Document& document) {
    if (document.root().IsMap() && document.root()["format"].as<int>(lessonFormat) > lessonFormat) {
        document.refuse(document.root(), QObject::tr("This lesson is from a newer version of PAL Workbench."));
    }
    const auto fields = document.fields(document.root(), {"format", "title", "summary"});
    Lesson lesson{document.text(fields["title"]).simplified(), document.text(fields["summary"]).simplified()};
    if (lesson.title.isEmpty()) {
        document.refuse(document.root(), QObject::tr("A lesson starts with its “title”."));
    }
    return lesson;
}

} // namespace

Result<Lesson> parseLesson(const QString& text) {
    const QStringList lines = splitLines(text);
    std::optional<Lesson> lesson;
    QMap<QString, QString> templates;
    for (qsizetype first = 0, end = 0; first < lines.size(); first = end + 1) {
        const auto isDivider = [](const QString& line) { return line.startsWith("---"); };
        end = std::find_if(lines.begin() + first, lines.end(), isDivider) - lines.begin();
        Document document(lines.sliced(first, end - first), static_cast<int>(first + 1));
        if (document.root().IsMap() && !lesson) {
            lesson = readHeading(document);
        } else if (document.root().IsMap()) {
            lesson->steps << readStep(document, lesson->steps.value(lesson->steps.size() - 1), templates);
        }
        if (lesson && lesson->steps.size() > maxLessonSteps) {
            document.refuse(document.root(), QObject::tr("A lesson has at most %1 steps.").arg(maxLessonSteps));
        }
        if (!document.fault()) {
            return tl::unexpected(document.fault().error());
        }
    }
    return lesson.value_or(Lesson());
}

} // namespace pal
