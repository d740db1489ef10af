#include "core/teach/handout.h"

#include "core/base/background.h"
#include "core/teach/handout/exhibit.h"

#include <QObject>

#include <algorithm>

namespace pal {
namespace {

using handout::Replayed;

template <typename Write>
QByteArray written(const Write& write) {
    QByteArray html;
    {
        Page page(html);
        write(page);
    }
    return html;
}

bool isLone(const Lesson& lesson) {
    return lesson.steps.size() == 1;
}

void writeOpening(Page& page, const Lesson& lesson) {
    const LessonStep& first = lesson.steps.first();
    const QString kind = first.exhibits.size() > 1 ? QObject::tr("A comparison") : QObject::tr("A solution");
    const QString title = !lesson.title.isEmpty()  ? lesson.title
                          : !isLone(lesson)        ? QObject::tr("A lesson")
                          : !first.title.isEmpty() ? first.title
                                                   : kind;
    page.begin(title, "handout.css", "handout.js");
    page << "<header><h1>" << title << "</h1><p class='text summary'>" << lesson.summary << "</p>";
    if (std::ranges::count_if(lesson.steps, [](const LessonStep& step) { return !step.reveal.isEmpty(); }) > 1) {
        page << "<button class='live reveal-all'>" << QObject::tr("Show all answers") << "</button>";
    }
    page << "</header>\n";
}

void writeClosing(Page& page) {
    page << "<footer class=quiet>"
         << QObject::tr("Made with PAL Workbench. Each program was really run, and this page holds the record.")
         << " <span class=live>" << QObject::tr("Step with ← and →, or Page Up and Page Down.") << "</span></footer>";
    page.end();
}

void writeQuestion(Page& page, const Inputs& inputs) {
    page << "<div class=question><h3>" << QObject::tr("Question") << "</h3><p class=text>"
         << clipped(inputs.value("question").trimmed()) << "</p>";
    for (const auto& [name, value] : inputs.asKeyValueRange()) {
        if (name != "question") {
            page << "<h3>" << name << "</h3><p class='text input'>" << clipped(value) << "</p>";
        }
    }
    page << "</div>\n";
}

/// `heading` is empty for a step that needs none.
void writeStep(Page& page, const LessonStep& step, const QString& heading, const QList<Replayed>& exhibits) {
    page << (step.reveal.isEmpty() ? "<section>" : "<section class=asks>");
    if (!heading.isEmpty()) {
        page << "<h2>" << heading << "</h2>";
    }
    page << "<div class=prose>";
    page.addMarkdown(step.text);
    page << "</div>";
    if (!exhibits.isEmpty()) {
        writeQuestion(page, exhibits.first().exhibit.recording.inputs);
        page << "<div class=exhibits>";
        for (const Replayed& exhibit : exhibits) {
            handout::writeExhibit(page, step, exhibit);
        }
        page << "</div>\n";
    }
    if (!step.reveal.isEmpty()) {
        page << "<details class=reveal><summary>" << QObject::tr("Reveal") << "</summary><div class=prose>";
        page.addMarkdown(step.reveal);
        page << "</div></details>";
    }
    page << "</section>\n";
}

QString headingOf(const Lesson& lesson, qsizetype index) {
    const QString& title = lesson.steps[index].title;
    if (isLone(lesson)) {
        return lesson.title.isEmpty() || title == lesson.title ? QString() : title;
    }
    return title.isEmpty() ? QObject::tr("Part %1").arg(index + 1) : QString::number(index + 1) + ". " + title;
}

QCoro::Task<Result<Replayed>> replay(Exhibit exhibit, Sandbox& sandbox, std::stop_token stop) {
    const auto pose = [recording = exhibit.recording] { return poseProblem(recording); };
    Result<Problem> problem = co_await inBackground(pose);
    if (!problem) {
        co_return tl::unexpected(problem.error());
    }
    problem->trace = true;
    const std::shared_ptr<Model> model = replayOf(exhibit.recording);
    const SolveListener nobody;
    const Solution solution = co_await solve(*problem, model, sandbox, nobody, stop);
    for (const Attempt& attempt : solution.attempts) {
        if (const auto& error = attempt.execution.error; error && error->type == Execution::sandboxError) {
            co_return failure(error->message);
        }
    }
    co_return Replayed{exhibit, problem->method, solution, problem->environment.language};
}

} // namespace

QCoro::Task<Result<QByteArray>> handoutOf(Lesson lesson, Sandbox& sandbox, std::stop_token stop) {
    if (lesson.steps.isEmpty()) {
        co_return failure(QObject::tr("There is nothing to export: the lesson has no steps."));
    }
    QByteArray html = written([&](Page& page) { writeOpening(page, lesson); });
    // A step at a time, since traces can be large.
    for (qsizetype index = 0; index < lesson.steps.size(); ++index) {
        const LessonStep step = lesson.steps[index];
        QList<Replayed> exhibits;
        for (const Exhibit& exhibit : step.exhibits) {
            const Result<Replayed> replayed = co_await replay(exhibit, sandbox, stop);
            if (stop.stop_requested()) {
                break;
            }
            if (!replayed) {
                co_return failure(QObject::tr("Step %1 cannot be replayed. %2")
                                      .arg(QString::number(index + 1), replayed.error().message));
            }
            exhibits << *replayed;
        }
        if (stop.stop_requested()) {
            co_return failure(QObject::tr("The export was stopped."));
        }
        const auto write = [step, exhibits, heading = headingOf(lesson, index)] {
            return written([&](Page& page) { writeStep(page, step, heading, exhibits); });
        };
        const QByteArray section = co_await inBackground(write);
        html += section;
    }
    co_return html + written(writeClosing);
}

} // namespace pal
