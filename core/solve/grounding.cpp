#include "core/solve/grounding.h"

#include "core/access/columns.h"
#include "core/access/file_identity.h"
#include "core/access/libraries.h"
#include "core/prompt/needs.h"
#include "core/prompt/python_tokens.h"
#include "core/solve/sql_tables.h"

#include <QCache>
#include <QRegularExpression>

#include <algorithm>
#include <mutex>

// None of this is translated: it is for the model.
namespace pal {
namespace {

QString listed(QStringList items, const QString& separator = ", ") {
    constexpr qsizetype most = 200;
    if (const qsizetype more = items.size() - most; more > 0) {
        items.resize(most);
        items << QString("and %1 more").arg(more);
    }
    return items.join(separator);
}

/// As a Python string where the bare name would not tell its spelling.
QString spelled(const QString& name) {
    constexpr qsizetype longest = 100;
    static const QRegularExpression word(R"(\A\w+\z)", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression special(R"((["\\]))");
    QString text = name.left(longest);
    return name.contains(word) ? text
                               : '"' + text.replace(special, R"(\\1)").replace('\n', "\\n").replace('\r', "\\r") + '"';
}

QString contentsOf(const QString& name, const QString& path) {
    static const QRegularExpression tabular(R"(\.[ct]sv$)", QRegularExpression::CaseInsensitiveOption);
    QStringList parts;
    if (isDatabase(path)) {
        for (const auto& [table, columns] : tablesOf(path)) {
            parts << QString("%1(%2)").arg(spelled(table), listed(columns));
        }
        return parts.isEmpty() ? "an SQLite database" : "an SQLite database with the tables " + listed(parts, "; ");
    }
    const Heading heading = name.contains(tabular) || path.contains(tabular) ? headingOf(path) : Heading();
    std::ranges::transform(heading.columns, std::back_inserter(parts), spelled);
    const QString kind = heading.delimiter == ','    ? "CSV"
                         : heading.delimiter == '\t' ? "CSV, separated by tabs,"
                                                     : QString("CSV, separated by \"%1\",").arg(heading.delimiter);
    return parts.isEmpty() ? QString() : kind + " with the columns " + listed(parts);
}

QStringList fileLines(const Template& source, const Access& access) {
    QStringList names;
    for (const Attachment& file : source.environment.files) {
        names << QString::fromStdString(file.name);
    }
    names << access.files.keys();
    names.removeDuplicates();
    QStringList lines{names.isEmpty() ? "Files: none" : "Files, read-only, in the working folder:"};
    for (const QString& name : std::as_const(names)) {
        QStringList facts{access.files.contains(name) ? contentsOf(name, access.files[name]) : "not attached",
                          source.needs ? source.needs->descriptions.value(name).simplified() : QString()};
        facts.removeAll(QString());
        lines << "- " + name + (facts.isEmpty() ? QString() : ": " + facts.join(". "));
    }
    return lines;
}

/// Each public function at the top level, down to the end of its docstring.
QStringList toolLines(const QString& tools) {
    using Kind = PythonToken::Kind;
    const QList<PythonToken> tokens = pythonTokens(tools);
    const auto isCode = [](const PythonToken& token) {
        return token.kind != Kind::LineEnd && token.kind != Kind::Comment;
    };
    QStringList lines;
    for (auto def = tokens.begin(); def != tokens.end(); ++def) {
        if (def->text != "def" || (def->start > 0 && tools[def->start - 1] != '\n') || def + 1 == tokens.end() ||
            def[1].text.startsWith('_')) {
            continue;
        }
        const auto colon = std::find_if(def, tokens.end(), [depth = 0](const PythonToken& token) mutable {
            const bool isSign = token.kind == Kind::Sign;
            depth += isSign && QStringView(u"([{").contains(token.text) ? 1 : 0;
            depth -= isSign && QStringView(u")]}").contains(token.text) ? 1 : 0;
            return isSign && depth == 0 && token.text == ":";
        });
        if (colon != tokens.end()) {
            const auto first = std::find_if(colon + 1, tokens.end(), isCode);
            const bool hasDocstring = first != tokens.end() && first->kind == Kind::String;
            lines << tools.sliced(def->start, colon->end() - def->start) +
                         (hasDocstring ? "\n    " + first->text : QString(" ..."));
        }
    }
    return lines.isEmpty() ? lines : QStringList("Functions that are already defined:") + lines;
}

QStringList pythonLines(const Template& source, const Access& access) {
    const std::vector<std::string> modules = usableModules(source.environment, access);
    const Libraries libraries = librariesAmong(modules, access.venv);
    const auto orNone = [](const QStringList& names) { return names.isEmpty() ? "none" : listed(names); };
    QStringList lines{"Language: Python " + workerPythonVersion(), "Libraries: " + orNone(libraries.installed),
                      "Standard modules: " +
                          (std::ranges::count(modules, "*") > 0 ? "all" : orNone(libraries.standard))};
    lines << fileLines(source, access);
    if (!access.paths.isEmpty()) {
        lines << "Other paths that may be read: " + listed(access.paths);
    }
    if (!access.variables.isEmpty()) {
        lines << "Variables in os.environ: " + listed(access.variables);
    }
    lines << (access.hosts.isEmpty() ? "Network: none"
                                     : "Network: only the built-in fetch(url) -> str, an HTTP GET that gives the "
                                       "body as text, for " +
                                           listed(access.hosts));
    return lines << toolLines(QString::fromStdString(source.environment.tools));
}

QStringList sqlLines(const Access& access) {
    const QStringList tables = sqlTableLines(access);
    return QStringList{"Language: SQL, on SQLite " + sqliteVersion(), tables.isEmpty() ? "Tables: none" : "Tables:"} +
           tables;
}

QStringList linesFor(const Template& source, const Access& access) {
    switch (source.environment.language) {
    case Language::Sql:
        return sqlLines(access);
    case Language::Bash:
        return QStringList("Language: Bash") + fileLines(source, access) << "Network: none";
    default:
        return pythonLines(source, access);
    }
}

/// All that the description depends on.
QStringList keyOf(const Template& source, const AccessInForce& given) {
    const Environment& environment = source.environment;
    std::string settings = std::to_string(static_cast<int>(environment.language));
    for (const std::string& module : environment.modules) {
        settings += ' ' + module;
    }
    QStringList key{QString::number(given.revision), QString::fromStdString(settings),
                    QString::fromStdString(environment.tools),
                    given.access.venv.isEmpty() ? QString() : fileStamp(packagesOf(given.access.venv))};
    for (const Attachment& file : environment.files) {
        const QString name = QString::fromStdString(file.name);
        key << name << (source.needs ? source.needs->descriptions.value(name) : QString());
    }
    std::ranges::transform(given.access.files, std::back_inserter(key), fileStamp);
    return key;
}

} // namespace

QString describeEnvironment(const Template& source) {
    static std::mutex mutex;
    static QCache<QStringList, QString> known;
    const AccessInForce given = accessInForce();
    const QStringList key = keyOf(source, given);
    const std::scoped_lock lock(mutex);
    if (!known.contains(key)) {
        known.insert(key, new QString(linesFor(source, given.access).join('\n')));
    }
    return *known[key];
}

Inputs withGrounding(const Template& source, Inputs inputs) {
    if (isGrounded(source)) {
        inputs.insert(groundingPlaceholder, describeEnvironment(source));
    }
    return inputs;
}

} // namespace pal
