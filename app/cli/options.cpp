#include "app/cli/options.h"

#include "app/cli/contract_options.h"
#include "core/access/working_folder.h"
#include "core/base/files.h"
#include "core/prompt/header_edit.h"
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

} // namespace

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

Result<QString> chosenTemplateText(const Options& options) {
    if (options.answerRule && !AnswerRule::parse(*options.answerRule)) {
        return failure(QObject::tr("--answer must be %1.").arg(AnswerRule::spellings));
    }
    const QString name = QString::fromStdString(options.templateName);
    bool hasContract = options.schema.has_value();
    Result<QString> text = readTemplateText(name).and_then([&](const QString& read) {
        return parseTemplate(read)
            .map([&](const Template& source) {
                hasContract = hasContract || source.contract;
                return read;
            })
            .map_error([&](const Error& error) { return placed(error, name); });
    });
    const auto set = [&](const char* key, const QString& value) {
        text = text.and_then([&](const QString& before) { return withSetting(before, key, value); });
    };
    if (options.answerRule) {
        set("answer", yamlText(QString::fromStdString(*options.answerRule)));
    }
    if (options.repairHints) {
        set("repair_hints", "true");
    }
    for (const auto& [key, number] :
         std::initializer_list<std::pair<const char*, std::optional<double>>>{{"timeout", options.timeout},
                                                                              {"memory", options.memoryMb},
                                                                              {"attempts", options.attempts},
                                                                              {"turns", options.turns},
                                                                              {"samples", options.samples},
                                                                              {"temperature", options.temperature}}) {
        if (number) {
            set(key, yamlNumber(*number));
        }
    }
    return text.and_then(
        [&](const QString& whole) { return hasContract ? withChosenContract(whole, options) : whole; });
}

Result<Posed> chosenProblem(const Options& options, const Inputs& inputs) {
    return chosenTemplateText(options).and_then([&](const QString& text) {
        const Recording source{.templateText = text, .inputs = inputs};
        return poseProblem(source).and_then([&](const Problem& problem) {
            return checkAttached(problem.environment).map([&] { return Posed{problem, source}; });
        });
    });
}

ModelChoice chosenModel(const Options& options) {
    return {QString::fromStdString(options.model), QString::fromStdString(options.baseUrl)};
}

Result<Job> chosenJob(const Options& options) {
    return chosenTemplateText(options).and_then(parseTemplate).and_then([&](const Template& source) {
        return chosenJob(options, source);
    });
}

Result<Job> chosenJob(const Options& options, const Template& source) {
    return readFileOrInput(options.subject, maxProgramBytes).map([&](const QString& program) {
        return Job{program.toStdString(), source.environment, options.trace};
    });
}

} // namespace pal::cli
