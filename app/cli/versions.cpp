#include "app/cli/commands.h"

#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/prompt/library.h"
#include "core/solve/diff.h"
#include "core/store/history.h"

#include <QJsonArray>

namespace pal::cli {
namespace {

Status printDiff(const QString& version, const QString& name) {
    const Result<QString> present = readTemplateText(name);
    if (!present) {
        return refuse(present.error());
    }
    print(diffText(changesOnly(diffLines(version, *present))));
    return Success;
}

} // namespace

Status versions(const Options& options) {
    const QString name = QString::fromStdString(options.templateName);
    History history(homeFolder());
    const auto found = QCoro::waitFor(history.versions(originOf(name)));
    if (!found) {
        return refuse(found.error());
    }
    if (const auto number = options.show ? options.show : options.diff) {
        if (*number < 1 || *number > found->size()) {
            return refuse({QObject::tr("%1 has no version %2. It has %3.")
                               .arg(name, QString::number(*number), QString::number(found->size()))});
        }
        const QString& text = found->at(*number - 1).text;
        if (options.diff) {
            return printDiff(text, name);
        }
        options.json ? printJson(QJsonObject{{"text", text}}) : print(text);
        return Success;
    }
    QJsonArray listed;
    for (const TemplateVersion& version : *found) {
        listed.append(QJsonObject{{"version", listed.size() + 1},
                                  {"first_run", version.firstRun.toUTC().toString(Qt::ISODate)},
                                  {"solutions", version.solutions}});
        if (!options.json) {
            print(QObject::tr("%1  first run %2, solutions: %3\n")
                      .arg(listed.size(), 4)
                      .arg(version.firstRun.toString("yyyy-MM-dd hh:mm"))
                      .arg(version.solutions));
        }
    }
    if (options.json) {
        printJson(QJsonObject{{"versions", listed}});
    } else if (found->isEmpty()) {
        say(QObject::tr("No version of %1 has been run.").arg(name));
    }
    return Success;
}

} // namespace pal::cli
