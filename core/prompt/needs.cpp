#include "core/prompt/needs.h"

#include "core/base/file_name.h"
#include "core/prompt/header.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/header_values.h"
#include "core/prompt/placeholders.h"

#include <algorithm>

namespace pal {
namespace {

using namespace header;

Needs needsOf(const Template& source) {
    return source.needs ? *source.needs : Needs();
}

void describeFile(Needs& needs, const QString& name, const YAML::Node& details) {
    if (!details.IsMap() && !details.IsNull()) {
        throw Wanted{QObject::tr("names, each with nothing under it, or with its description and example")};
    }
    for (const auto& entry : details) {
        if (const QString key = settingName(entry.first); key == "description") {
            needs.descriptions.insert(name, text(entry.second));
        } else if (key == "example") {
            needs.exampleFiles.insert(name, text(entry.second));
        } else {
            throw Wanted{QObject::tr("described by description and example, not by “%1”: only the user can say where "
                                     "a file is")
                             .arg(key)};
        }
    }
}

} // namespace

void declareFiles(Template& target, const YAML::Node& value) {
    constexpr qsizetype maxFiles = 100;
    Needs needs = needsOf(target);
    QStringList all = value.IsMap() ? QStringList() : value.IsScalar() ? text(value).split(',') : texts(value);
    if (value.IsMap()) {
        for (const auto& entry : value) {
            all << text(entry.first).trimmed();
            describeFile(needs, all.last(), entry.second);
        }
    }
    std::ranges::transform(all, all.begin(), [](const QString& name) { return name.trimmed(); });
    if (all.removeDuplicates() > 0 || all.size() > maxFiles || !std::ranges::all_of(all, isPlainFileName)) {
        throw Wanted{QObject::tr("at most %1 different names such as sales.csv, with no folder").arg(maxFiles)};
    }
    for (const QString& name : std::as_const(all)) {
        target.environment.files.push_back({name.toStdString()});
    }
    target.needs = std::make_shared<Needs>(needs);
}

void declareExampleFiles(Template& target, const YAML::Node& value) {
    const Wanted wanted{QObject::tr("names such as sales.csv, each with its text")};
    if (!value.IsMap()) {
        throw wanted;
    }
    Needs needs = needsOf(target);
    for (const auto& entry : value) {
        if (!isPlainFileName(text(entry.first))) {
            throw wanted;
        }
        needs.exampleFiles.insert(text(entry.first), text(entry.second));
    }
    target.needs = std::make_shared<Needs>(needs);
}

void declareGrounding(Template& target, const YAML::Node& value) {
    Needs needs = needsOf(target);
    needs.isGrounded = flag(value);
    target.needs = std::make_shared<Needs>(needs);
}

bool isGrounded(const Template& source) {
    return source.needs && source.needs->isGrounded;
}

Result<> checkGrounding(const Template& source, const QStringList& lines) {
    const auto hasPlace = [](const Message& turn) {
        return !findPlaceholders(turn.text, {groundingPlaceholder}).isEmpty();
    };
    if (isGrounded(source) && source.inputs.contains(groundingPlaceholder)) {
        return failure(QObject::tr("“grounding” fills {environment}, so no input can have that name."),
                       lineOfSetting(lines, "grounding"));
    }
    if (isGrounded(source) && std::ranges::none_of(source.turns, hasPlace)) {
        return failure(QObject::tr("“grounding” fills {environment}, but the text has none. Add it where the model "
                                   "should be told what its programs can use."),
                       lineOfSetting(lines, "grounding"));
    }
    return {};
}

Environment exampleEnvironment(const Template& source) {
    const QMap<QString, QString> examples = needsOf(source).exampleFiles;
    Environment environment = source.environment;
    // A file with no example is there if it is attached, and stops only those examples that open it.
    std::erase_if(environment.files, [](const Attachment& file) { return !file.content; });
    for (const auto& [name, content] : examples.asKeyValueRange()) {
        environment.files.push_back({name.toStdString(), content.toStdString()});
    }
    return environment;
}

} // namespace pal
