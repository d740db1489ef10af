#include "app/cli/run_steps.h"

#include "app/cli/terminal.h"
#include "core/eval/merge.h"

#include <QFileInfo>

namespace pal::cli {

Status merge(const Options& options, const RunOptions& more) {
    const RunStore store;
    QList<RunPart> parts;
    QStringList files;
    for (const std::string& word : more.runs) {
        const QString text = QString::fromStdString(word);
        if (QFileInfo::exists(text)) {
            parts << text;
            files << text;
        } else if (const Result<Run> run = chosenRun(store, word)) {
            parts << run->id;
        } else {
            return refuse({QObject::tr("There is no file %1. %2").arg(text, run.error().message)});
        }
    }
    const Result<Merged> merged = checkOuts(more, files).and_then([&] {
        return QCoro::waitFor(mergeRuns(store, parts, watching(QObject::tr("Merging"))));
    });
    if (merged && !merged->note.isEmpty()) {
        say(merged->note);
    }
    return merged ? conclude(store, {merged->run}, options, more) : giveUp(merged.error());
}

} // namespace pal::cli
