#include "app/cli/teaching.h"
#include "app/cli/terminal.h"
#include "core/base/files.h"
#include "core/teach/handout.h"
#include "core/teach/shelf.h"

#include <QFileInfo>
#include <QJsonArray>

namespace pal::cli {
namespace {

QJsonObject outlineOf(const QString& source, const Lesson& lesson) {
    QJsonArray steps;
    for (const LessonStep& step : lesson.steps) {
        steps << step.title;
    }
    return {{"source", source}, {"title", lesson.title}, {"summary", lesson.summary}, {"steps", steps}};
}

Status list(bool json) {
    QJsonArray listed;
    for (const QString& source : shippedLessonNames() + ownLessonPaths()) {
        const Result<Lesson> lesson = loadLesson(source);
        if (!lesson) {
            say("palwb: " + lesson.error().message);
        } else if (json) {
            listed << outlineOf(source, *lesson);
        } else {
            print(source.leftJustified(18) + "  " + lesson->title + '\n');
        }
    }
    if (json) {
        printJson(QJsonObject{{"lessons", listed}});
    }
    return Success;
}

void printLesson(const Lesson& lesson, Sandbox& sandbox) {
    print("# " + lesson.title + "\n\n" + creditsOf(lesson.steps) + '\n');
    for (const LessonStep& step : lesson.steps) {
        const QString question = step.exhibits.first().recording.inputs.value("question");
        print(QString("\n## %1\n\n> %2\n\n%3\n\n").arg(step.title, question, step.text.trimmed()));
        printSideBySide(solveAll(step.exhibits, nullptr, sandbox));
        print(step.reveal.isEmpty() ? QString() : '\n' + step.reveal.trimmed() + '\n');
    }
}

} // namespace

Result<> writeHandout(const Lesson& lesson, const std::string& path, Sandbox& sandbox) {
    if (const Result<Lesson> there = loadLesson(QFileInfo(QString::fromStdString(path)).absoluteFilePath())) {
        return failure(
            QObject::tr("The page would replace the lesson “%1”. Give --html another name.").arg(there->title));
    }
    return QCoro::waitFor(handoutOf(lesson, sandbox)).and_then([&](const QByteArray& page) {
        return writeFileAtomically(QString::fromStdString(path), page);
    });
}

Status lessons(const Options& options, const std::string& html) {
    if (options.subject.empty()) {
        return list(options.json);
    }
    const QString source = QString::fromStdString(options.subject);
    const Result<Lesson> lesson = loadLesson(source);
    if (!lesson) {
        return refuse(lesson.error());
    }
    Sandbox sandbox;
    if (const Result<> written = html.empty() ? Result<>() : writeHandout(*lesson, html, sandbox); !written) {
        return refuse(written.error());
    }
    if (options.json) {
        printJson(outlineOf(source, *lesson));
    } else if (html.empty()) {
        printLesson(*lesson, sandbox);
    }
    return Success;
}

} // namespace pal::cli
