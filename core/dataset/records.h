#pragma once

#include "core/dataset/dataset.h"
#include "core/dataset/size_limits.h"

#include <cstdint>
#include <deque>
#include <vector>

namespace pal::dataset {

struct Field {
    enum class Kind : std::uint8_t {
        Text,
        Number,
        Array,  ///< The text is JSON.
        Object, ///< The text is JSON.
        Broken, ///< A cell without a value. The text says why.
    };

    QString name;
    QString text;
    Kind kind = Kind::Text;
};

/// A row as its file has it, before any column has a meaning.
struct Record {
    qint64 line = 0;
    std::vector<Field> fields;
    QString problem;

    /// By its exact name, or else in any case and spacing.
    [[nodiscard]] const Field* find(const QString& name) const;
    [[nodiscard]] qint64 size() const;
};

/// The messages of these readers are clauses, which follow the name of the file or the row.
class Records {
public:
    virtual ~Records() = default;

    /// Nothing at the end.
    virtual Result<std::optional<Record>> next() = 0;
    [[nodiscard]] virtual double progress() const = 0;

    DatasetLayout layout; ///< Without columns where each record names its own.
    QString prefix;       ///< BIG-bench's task_prefix.
    bool showsScoredChoices = false;
    char delimiter = 0; ///< Of text whose numbers follow its writer's country.
};

Result<std::unique_ptr<Records>> openRecords(const QString& path, const Mapping& mapping, const std::stop_token& stop);

template <typename Item>
Result<std::optional<Item>> takeFirst(std::deque<Item>& items) {
    Item first = std::move(items.front());
    items.pop_front();
    return first;
}

} // namespace pal::dataset
