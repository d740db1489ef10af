#include "core/dataset/public_sets.h"

#include "core/base/background.h"
#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/dataset/dataset.h"
#include "core/dataset/size_limits.h"
#include "core/dataset/usual_names.h"
#include "core/model/http_call.h"

#include <QCryptographicHash>
#include <QDir>
#include <QTemporaryDir>

namespace pal {
namespace {

using Progress = std::function<void(qint64 done, qint64 total)>;

constexpr qint64 maxDownloadBytes = 32 << 20;
constexpr std::chrono::minutes silenceLimit(1);

struct Repository {
    const char* name;
    const char* commit;
};

QUrl urlOf(const PublicSet& set) {
    QString origin = qEnvironmentVariable("PALWB_DATA_MIRROR").trimmed();
    origin.chop(origin.endsWith('/') ? 1 : 0);
    return QStringList{origin.isEmpty() ? "https://raw.githubusercontent.com" : origin, set.repository, set.commit,
                       set.file}
        .join('/');
}

QCoro::Task<Result<QByteArray>> fetch(QUrl url, Progress onProgress, std::stop_token stop) {
    using Fetched = Result<QByteArray>;
    if (url.scheme() != "https" && url.scheme() != "http") {
        co_return Fetched(failure(QObject::tr("PALWB_DATA_MIRROR must start with https:// or http://.")));
    }
    HttpCall call("GET", QNetworkRequest(url), {}, stop);
    co_await call.readHeaders(silenceLimit);
    if (call.status() != 0 && call.status() != 200) {
        co_return Fetched(failure(QObject::tr("%1 answered with status %2.").arg(originOf(url)).arg(call.status())));
    }
    QByteArray body;
    do {
        body += co_await call.read(silenceLimit);
        if (body.size() > maxDownloadBytes) {
            co_return Fetched(failure(QObject::tr("%1 sent more than the limit of %2.")
                                          .arg(originOf(url), dataset::sizeText(maxDownloadBytes))));
        }
        if (onProgress) {
            onProgress(body.size(), call.header("Content-Length").toLongLong());
        }
    } while (call.isRunning());
    co_return call.state() == HttpCall::State::Complete ? Fetched(body) : Fetched(failure(call.problem()));
}

/// A network's sign-in page, or half of the file, must never pass for the set.
Result<> checkAndStore(const PublicSet& set, const QByteArray& body) {
    const QString path = localPath(set);
    const QTemporaryDir folder;
    const QString trial = folder.filePath(QFileInfo(path).fileName());
    if (const Result<> written = folder.isValid() ? writeFileAtomically(trial, body) : failure(folder.errorString());
        !written) {
        return written;
    }
    const auto summary = readDataset({trial});
    const QByteArray sha256 = QCryptographicHash::hash(body, QCryptographicHash::Sha256).toHex();
    if (!summary || summary->labelled != set.rows || (!set.sha256.isEmpty() && sha256 != set.sha256)) {
        return failure(QObject::tr("What came is not the published file. Check PALWB_DATA_MIRROR if it is set, and "
                                   "whether this network wants you to sign in."));
    }
    QDir().mkpath(QFileInfo(path).path());
    return writeFileAtomically(path + ".credit.txt", (creditOf(set) + '\n').toUtf8()).and_then([&] {
        return writeFileAtomically(path, body);
    });
}

} // namespace

const QList<PublicSet>& publicSets() {
    static const QList<PublicSet> sets = [] {
        const Repository gsm{"openai/grade-school-math", "3101c7d"};
        const Repository pal{"reasoning-machines/pal", "f81ca2a"};
        const Repository bbh{"suzgunmirac/BIG-Bench-Hard", "9ee07bd"};
        const QString gsmMakers = "Cobbe et al. 2021, OpenAI";
        const QString benchMakers = "BIG-bench's authors (Srivastava et al. 2022)";
        QList<PublicSet> all;
        const auto add = [&](const char* name, const QString& description, int rows, const QString& credit,
                             const char* licence, Repository from, const char* file, const char* sha256 = "") {
            all.append({name, description, rows, credit, licence, from.name, from.commit, file, sha256});
        };
        add("gsm8k", QObject::tr("Grade-school word problems: the test set"), 1319, gsmMakers, "MIT", gsm,
            "grade_school_math/data/test.jsonl", "3730d312f6e3440559ace48831e51066acaca737f6eabec99bccb9e4b3c39d14");
        add("gsm8k-train", QObject::tr("Grade-school word problems: the training set"), 7473, gsmMakers, "MIT", gsm,
            "grade_school_math/data/train.jsonl");
        add("gsm-hard", QObject::tr("GSM8K's test questions with large numbers"), 1319,
            "Gao et al. 2022, from GSM8K (MIT)", "Apache-2.0", pal, "datasets/gsmhardv2.jsonl");
        add("svamp", QObject::tr("Short word problems with misleading details"), 1000, "Patel et al. 2021", "MIT", pal,
            "datasets/svamp.jsonl", "1c4375bc0f1ac84af8ec2b9ff4c894d057836fee6633c4e73179dd680cb47c4e");
        add("aqua", QObject::tr("Algebra with five options"), 254, "Ling et al. 2017, DeepMind", "Apache-2.0", pal,
            "datasets/aqua.jsonl", "7e5b614ca02fbf70726e0a128840480b82a421a4cfdc5376032eb439b62e4004");
        add("date-understanding", QObject::tr("Dates worked out from a few facts"), 369, benchMakers, "Apache-2.0", pal,
            "datasets/date_understanding.json", "ff716f0e399109146db3a998281c39954907b78268a9b633a95582d63847822f");
        add("penguins", QObject::tr("Questions about a small table"), 149, benchMakers, "Apache-2.0", pal,
            "datasets/penguins_in_a_table.json", "f743ab0bd8d500798fc0ab83fdd3547b924e9c1acb15ca11b65ac228c0ab557a");
        add("colored-objects", QObject::tr("The colours and places of things on a surface"), 2000, benchMakers,
            "Apache-2.0", pal, "datasets/reasoning_about_colored_objects.json",
            "0e5dbba357356e5bf4d0a27dd80c8af76646979159f8f5b1918c6f1d03e54b5a");
        add("object-counting", QObject::tr("Counting the things of one kind"), 250,
            "Suzgun et al. 2022, chosen from BIG-bench", "MIT", bbh, "bbh/object_counting.json",
            "8acef14dbbdd40d2326ef7755750b6b5fe919fef06276af1bab3f1c297f022ff");
        return all;
    }();
    return sets;
}

std::optional<PublicSet> findPublicSet(const QString& name) {
    const QString key = dataset::nameKey(name);
    for (const PublicSet& set : publicSets()) {
        // A mistyped path is no name.
        const bool byTask = set.file.endsWith(".json") && key == dataset::nameKey(QFileInfo(set.file).baseName());
        if (!name.contains('/') && (key == dataset::nameKey(set.name) || byTask)) {
            return set;
        }
    }
    return std::nullopt;
}

QString localPath(const PublicSet& set) {
    return QString("%1/datasets/%2/%3.%4").arg(homeFolder(), set.commit, set.name, QFileInfo(set.file).suffix());
}

QString creditOf(const PublicSet& set) {
    return QObject::tr("%1 is by %2, under the %3 licence, from github.com/%4 at %5.")
        .arg(set.name, set.credit, set.licence, set.repository, set.commit);
}

QCoro::Task<Result<QString>> fetchPublicSet(PublicSet set, Progress onProgress, std::stop_token stop) {
    const QString path = localPath(set);
    if (QFileInfo::exists(path)) {
        co_return Result<QString>(path);
    }
    const QUrl url = urlOf(set);
    const Result<QByteArray> body = co_await fetch(url, onProgress, stop);
    const auto store = [set, body] {
        return body.and_then([&](const QByteArray& bytes) { return checkAndStore(set, bytes); });
    };
    const Result<> stored = co_await inBackground(store);
    if (!stored) {
        co_return Result<QString>(failure(QObject::tr("Cannot download %1. %2").arg(set.name, stored.error().message)));
    }
    co_return Result<QString>(path);
}

} // namespace pal
