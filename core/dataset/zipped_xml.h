#pragma once

#include "core/base/result.h"

#include <QIODevice>
#include <QXmlStreamReader>

#include <memory>
#include <optional>
#include <stop_token>

struct zip;
struct zip_file;

namespace pal::dataset {

struct Archive {
    std::shared_ptr<zip> handle;
    qint64 packedBytes = 0;
    std::stop_token stop;

    static Result<Archive> open(const QString& path, const std::stop_token& stop);
    [[nodiscard]] bool holds(const QString& name) const;
};

/// An XML file in a zip archive, unpacked as it is read and held to the limits on size and nesting.
class ZippedXml : private QIODevice {
public:
    ZippedXml(Archive archive, const QString& name);
    ~ZippedXml() override;

    /// Moves to the next start tag. False at the end of the element that stood at `depth`, or on an error().
    bool nextWithin(int depth = 0);
    /// The text of the present element, to its end.
    QString readText();

    [[nodiscard]] bool is(QStringView name) const { return m_xml.name() == name; }
    /// In any namespace.
    [[nodiscard]] QString attribute(QStringView name) const;
    [[nodiscard]] int depth() const { return m_depth; }
    [[nodiscard]] double progress() const;
    [[nodiscard]] const std::optional<Error>& error() const { return m_error; }

private:
    bool step();
    void fail(const QString& message);
    qint64 readData(char* data, qint64 maxSize) override;
    qint64 writeData(const char*, qint64) override { return -1; }
    [[nodiscard]] bool isSequential() const override { return true; }

    Archive m_archive;
    zip_file* m_file = nullptr;
    QXmlStreamReader m_xml;
    qint64 m_size = 0;
    qint64 m_done = 0;
    qint64 m_doneAtLastTag = 0;
    int m_depth = 0;
    std::optional<Error> m_error;
};

} // namespace pal::dataset
