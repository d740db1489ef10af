#pragma once

#include "core/base/result.h"

#include <QCoroTask>
#include <QList>

#include <functional>
#include <optional>
#include <stop_token>

namespace pal {

/// A well-known data set in its publisher's repository on GitHub.
struct PublicSet {
    QString name; ///< What the user types, such as gsm8k.
    QString description;
    int rows = 0;
    QString credit;
    QString licence;
    QString repository;
    QString commit;
    QString file;
    QByteArray sha256; ///< In hexadecimal. Without it, the commit alone pins the file.
};

const QList<PublicSet>& publicSets();
/// In any case, with - or _.
std::optional<PublicSet> findPublicSet(const QString& name);

/// Where it is once downloaded.
QString localPath(const PublicSet& set);
/// One line with the makers, the licence and the source, to show wherever the set is offered or fetched.
QString creditOf(const PublicSet& set);

/// Returns localPath(), after fetching the file if it is not there. PALWB_DATA_MIRROR stands in for
/// https://raw.githubusercontent.com. `total` is 0 when the server does not say. Being stopped is an error too.
QCoro::Task<Result<QString>> fetchPublicSet(PublicSet set,
                                            std::function<void(qint64 done, qint64 total)> onProgress = {},
                                            std::stop_token stop = {});

} // namespace pal
