#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "core/doctor/doctor.h"

#include <QJsonArray>
#include <QJsonObject>

namespace pal::cli {

Status doctor(const Options& options) {
    constexpr int stateWidth = 8;
    constexpr int subjectWidth = 16;
    Sandbox sandbox;
    const QList<Finding> findings = QCoro::waitFor(examineSetUp(sandbox));
    QJsonArray json;
    QString table;
    for (const Finding& finding : findings) {
        json.append(QJsonObject{{"state", finding.stateName()},
                                {"subject", finding.subject},
                                {"detail", finding.detail},
                                {"remedy", finding.remedy}});
        table += finding.stateName().leftJustified(stateWidth) + finding.subject.leftJustified(subjectWidth) +
                 finding.detail + '\n';
        table += finding.remedy.isEmpty() ? QString() : QString(stateWidth + subjectWidth, ' ') + finding.remedy + '\n';
    }
    options.json ? printJson(json) : print(table);
    return std::ranges::count(findings, Finding::State::Broken, &Finding::state) == 0 ? Success : Failure;
}

} // namespace pal::cli
