#include "core/model/prices.h"

#include "core/model/settings_file.h"

namespace pal {
namespace {

constexpr const char* fileName = "prices.json";

bool isAmount(double dollars) {
    return dollars >= 0 && dollars <= Price::highest;
}

} // namespace

Result<QMap<QString, Price>> loadPrices() {
    return readSettings(fileName).and_then([](const QJsonObject& table) -> Result<QMap<QString, Price>> {
        QMap<QString, Price> prices;
        for (auto entry = table.begin(); entry != table.end(); ++entry) {
            const QJsonValue fields = *entry;
            const Price price{fields["prompt"].toDouble(-1), fields["reply"].toDouble(-1)};
            if (!isAmount(price.prompt) || !isAmount(price.reply)) {
                return failure(QObject::tr(R"(The price of %1 in %2 must be like {"prompt": 0.5, "reply": 2}.)")
                                   .arg(entry.key(), settingsPath(fileName)));
            }
            prices[entry.key()] = price;
        }
        return prices;
    });
}

Result<> setPrice(const QString& spec, const std::optional<Price>& price) {
    if (price && (!isAmount(price->prompt) || !isAmount(price->reply))) {
        return failure(QObject::tr("A price is in dollars for a million tokens, from 0 to 1000000."));
    }
    return changeSetting(fileName, spec.trimmed(), [&](const QJsonObject&) {
        return price ? QJsonObject{{"prompt", price->prompt}, {"reply", price->reply}} : QJsonObject();
    });
}

std::optional<double> costOf(const ModelChoice& choice, int promptTokens, int replyTokens) {
    const auto prices = loadPrices();
    if (!prices || !prices->contains(choice.spec.trimmed())) {
        return std::nullopt;
    }
    const Price price = prices->value(choice.spec.trimmed());
    return (price.prompt * promptTokens + price.reply * replyTokens) / 1e6;
}

} // namespace pal
