#include "core/teach/shelf.h"

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/prompt/library.h"
#include "core/teach/lesson_file.h"

#include <QDir>
#include <QRegularExpression>

namespace pal {
namespace {

/// Their names start with their places: 1-miscounting.lesson.
QFileInfoList shippedFiles() {
    return QDir(":/prompts/lessons").entryInfoList(QDir::Files, QDir::Name);
}

Result<Lesson> parsed(const QString& text, const QString& source) {
    return parseLesson(text).map_error([&](const Error& error) { return placed(error, source); });
}

} // namespace

QStringList shippedLessonNames() {
    QStringList names;
    for (const QFileInfo& file : shippedFiles()) {
        names << file.completeBaseName().section('-', 1);
    }
    return names;
}

QString ownLessonsFolder() {
    return homeFolder() + "/lessons";
}

QStringList ownLessonPaths() {
    QStringList paths;
    for (const QFileInfo& file : QDir(ownLessonsFolder()).entryInfoList({"*.lesson"}, QDir::Files, QDir::Name)) {
        paths << file.absoluteFilePath();
    }
    return paths;
}

QString newLessonPath(const QString& title) {
    static const QRegularExpression other(R"([^\p{L}\p{N}]+)");
    constexpr qsizetype longest = 50;
    const QString words = title.toLower().replace(other, " ").left(longest).simplified().replace(' ', '-');
    const QString stem = ownLessonsFolder() + '/' + (words.isEmpty() ? "lesson" : words);
    QString path = stem + ".lesson";
    for (int copy = 2; QFileInfo::exists(path); ++copy) {
        path = stem + '-' + QString::number(copy) + ".lesson";
    }
    return path;
}

Result<Lesson> loadLesson(const QString& source) {
    const QStringList shipped = shippedLessonNames();
    if (!shipped.contains(source) && !QFileInfo::exists(source)) {
        return failure(
            QObject::tr("“%1” is neither a file nor a built-in lesson (%2).").arg(source, shipped.join(", ")));
    }
    const QString path = shipped.contains(source) ? shippedFiles()[shipped.indexOf(source)].filePath() : source;
    const Result<Lesson> lesson =
        readTextFile(path, maxLessonBytes).and_then([&](const QString& text) { return parsed(text, source); });
    return lesson && lesson->steps.isEmpty()
               ? failure(QObject::tr("%1 has no steps. Each starts after a line of ---.").arg(source))
               : lesson;
}

Result<> addToLesson(const QString& path, const QString& title, const LessonStep& step) {
    const Result<QString> before = QFileInfo::exists(path) ? readTextFile(path, maxLessonBytes) : QString();
    const Result<Lesson> lesson = before.and_then([&](const QString& text) { return parsed(text, path); });
    if (!lesson) {
        return tl::unexpected(lesson.error());
    }
    const QString text = *before + (before->isEmpty() || before->endsWith('\n') ? "" : "\n") +
                         (lesson->title.isEmpty() ? lessonHeading(title) : QString()) +
                         lessonStepText(step, lesson->steps);
    const QByteArray bytes = encodedLike(path, text);
    if (bytes.size() > maxLessonBytes) {
        return failure(QObject::tr("The lesson would be larger than the limit of %1 MB.").arg(maxLessonBytes >> 20));
    }
    QDir().mkpath(ownLessonsFolder());
    // Nothing is written that could not be opened again.
    return parsed(text, path).and_then([&](const Lesson&) { return writeFileAtomically(path, bytes); });
}

} // namespace pal
