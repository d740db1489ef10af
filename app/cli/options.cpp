#include "app/cli/options.h"

#include "core/base/files.h"
#include "core/prompt/library.h"

#include <QFile>

namespace pal::cli {
namespace {

Result<QString> readFileOrInput(const std::string& path, qint64 maxBytes) {
    if (path != "-") {
        return readTextFile(QString::fromStdString(path), maxBytes);
    }
    QFile input;
    if (!input.open(stdin, QIODevice::ReadOnly)) {
        return failure(QObject::tr("Cannot read standard input."));
    }
    return readText(input, QObject::tr("Standard input"), maxBytes);
}

/// With the options that override its header applied.
Result<Template> chosenTemplate(const Options& options) {
    auto chosen = loadTemplate(QString::fromStdString(options.templateName));
    if (!chosen) {
        return chosen;
    }
    Environment& environment = chosen->environment;
    if (options.answerRule) {
        const auto rule = AnswerRule::parse(*options.answerRule);
        if (!rule) {
            return failure(QObject::tr("--answer must be %1.").arg(AnswerRule::spellings));
        }
        environment.answerRule = *rule;
    }
    environment.limits.seconds = options.timeout.value_or(environment.limits.seconds);
    environment.limits.memoryMb = options.memoryMb.value_or(environment.limits.memoryMb);
    chosen->attempts = options.attempts.value_or(chosen->attempts);
    chosen->temperature = options.temperature.value_or(chosen->temperature);
    return chosen;
}

Result<Inputs> chosenInputs(const Options& options) {
    const Result<QString> question =
        options.subject == "-" ? readFileOrInput("-", 4 * maxInputCharacters) : QString::fromStdString(options.subject);
    if (!question) {
        return tl::unexpected(question.error());
    }
    Inputs inputs{{"question", *question}};
    for (const std::string& variable : options.variables) {
        const QString text = QString::fromStdString(variable);
        const QString name = text.section('=', 0, 0).trimmed();
        if (name.isEmpty() || !text.contains('=')) {
            return failure(QObject::tr("--var takes NAME=VALUE, not “%1”.").arg(text));
        }
        if (inputs.contains(name)) {
            return failure(QObject::tr("The input “%1” is given twice.").arg(name));
        }
        inputs.insert(name, text.section('=', 1));
    }
    return inputs;
}

} // namespace

Result<Problem> chosenProblem(const Options& options) {
    return chosenTemplate(options).and_then([&](const Template& source) {
        return chosenInputs(options).and_then([&](const Inputs& inputs) { return poseProblem(source, inputs); });
    });
}

Result<Job> chosenJob(const Options& options) {
    return chosenTemplate(options).and_then([&](const Template& source) {
        return readFileOrInput(options.subject, maxProgramBytes).map([&](const QString& program) {
            return Job{program.toStdString(), source.environment, options.trace};
        });
    });
}

} // namespace pal::cli
