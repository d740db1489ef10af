#include "app/cli/teaching.h"
#include "app/cli/terminal.h"
#include "core/solve/json.h"
#include "core/solve/spending.h"
#include "core/teach/agreement.h"
#include "core/teach/sums.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <iostream>
#include <sstream>

namespace pal::cli {
namespace {

QString agreementOf(const QList<Answered>& all) {
    QList<Rival> rivals;
    for (const Answered& answered : all) {
        rivals << Rival{answered.problem.method, answered.templateName, answered.solution.deciding()};
    }
    return describeAgreement(rivals);
}

QJsonObject extrasOf(const Answered& answered) {
    const Method method = answered.problem.method;
    QJsonObject extras{{"template", answered.templateName},
                       {"method", methodNames.at(static_cast<std::size_t>(method))}};
    if (answersInProse(method)) {
        QJsonArray sums;
        for (const Sum& sum : checkSums(answered.solution.deciding().reply.text)) {
            sums << QJsonObject{{"start", sum.start},   {"length", sum.length}, {"expression", sum.expression},
                                {"stated", sum.stated}, {"right", sum.right},   {"slip", sum.isSlip}};
        }
        extras.insert("sums", sums);
    }
    return extras;
}

} // namespace

QList<Answered> solveAll(const QList<Exhibit>& exhibits, const std::shared_ptr<Model>& model, Sandbox& sandbox,
                         const SolveListener& listener) {
    QList<Answered> all;
    std::vector<QCoro::Task<Solution>> solving;
    for (const auto& [name, recording] : exhibits) {
        Problem problem = *poseProblem(recording);
        // To find where a program parts from the others.
        problem.trace = exhibits.size() > 1;
        all << Answered{name, problem};
        solving.push_back(solve(problem, model ? model : replayOf(recording), sandbox, listener));
    }
    for (qsizetype index = 0; QCoro::Task<Solution> & task : solving) {
        all[index++].solution = QCoro::waitFor(task);
    }
    return all;
}

void printSideBySide(const QList<Answered>& all) {
    constexpr qsizetype widestAnswer = 40;
    QList<QStringList> rows;
    for (const auto& [name, problem, solution] : all) {
        say(QString("== %1 (%2), by %3").arg(methodTitle(problem.method), name, solution.model));
        for (const Attempt& attempt : solution.attempts) {
            sayAttempt(attempt, problem.samples);
        }
        say({});
        const Execution& result = solution.result();
        rows << QStringList{name, result.answer.value_or(QString("[%1]").arg(outcomeName(result.outcome))).simplified(),
                            describeSpending(solution.attempts).join("; ")};
    }
    const auto widthOf = [&](int column) {
        return std::ranges::max(rows, {}, [&](const QStringList& row) { return row[column].size(); })[column].size();
    };
    for (const QStringList& row : std::as_const(rows)) {
        print((row[0].leftJustified(widthOf(0)) + "  " + row[1].leftJustified(std::min(widthOf(1), widestAnswer)) +
               "  " + row[2])
                  .trimmed() +
              '\n');
    }
    if (all.size() > 1) {
        print('\n' + agreementOf(all) + '\n');
    }
}

void writeJson(const QList<Answered>& all) {
    if (all.size() == 1) {
        pal::writeJson(std::cout, all.first().solution, extrasOf(all.first()));
        return;
    }
    const QJsonObject whole{{"question", all.first().solution.question}, {"agreement", agreementOf(all)}};
    std::string text = QJsonDocument(whole).toJson(QJsonDocument::Compact).chopped(1).toStdString();
    for (const Answered& answered : all) {
        std::ostringstream line;
        pal::writeJson(line, answered.solution, extrasOf(answered));
        text += (&answered == all.data() ? R"(,"solutions":[)" : ",") + line.str();
        text.pop_back();
    }
    std::cout << text << "]}\n";
}

} // namespace pal::cli
