#pragma once

#include "core/model/open_model.h"

#include <QMap>

#include <optional>

namespace pal {

/// In dollars for a million tokens.
struct Price {
    static constexpr double highest = 1e6;

    double prompt = 0;
    double reply = 0;

    bool operator==(const Price&) const = default;
};

/// The user's prices, by model spec. None ship: providers change them without notice.
Result<QMap<QString, Price>> loadPrices();
/// Without a price, it removes the model's entry.
Result<> setPrice(const QString& spec, const std::optional<Price>& price);

/// In dollars, if the model has a price.
std::optional<double> costOf(const ModelChoice& choice, int promptTokens, int replyTokens);

} // namespace pal
