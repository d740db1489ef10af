#include "core/prompt/language.h"

#include "core/prompt/header_edit.h"
#include "core/prompt/template.h"

#include <QObject>

namespace pal {

QString languageTitle(Language language) {
    return std::array{"Python", "SQL", "Bash"}.at(static_cast<std::size_t>(language));
}

QString programNoun(Language language) {
    return std::array{"Python program", "SQL query", "bash script"}.at(static_cast<std::size_t>(language));
}

QString inFence(const QString& program, Language language) {
    QString fence = "```";
    while (program.contains(fence)) {
        fence += '`';
    }
    return fence + languageNames.at(static_cast<std::size_t>(language)) + '\n' + program + '\n' + fence;
}

Result<> checkLanguage(const Template& source, const QStringList& lines) {
    const Environment& environment = source.environment;
    const AnswerRule::Kind ownRule =
        environment.language == Language::Sql ? AnswerRule::Kind::Last : AnswerRule::Kind::Stdout;
    const bool fitsRule =
        environment.answerRule.kind == AnswerRule::Kind::Auto || environment.answerRule.kind == ownRule;
    const QString setting = source.method == Method::React ? "method"
                            : !fitsRule                    ? "answer"
                            : !environment.tools.empty()   ? "tools"
                                                           : "";
    if (environment.language == Language::Python || setting.isEmpty()) {
        return {};
    }
    return failure(QObject::tr("This “%1” works only with Python, and the language is %2.")
                       .arg(setting, languageTitle(environment.language)),
                   lineOfSetting(lines, setting));
}

} // namespace pal
