#include "core/answer/expression.h"

#include <QRegularExpression>

#include <cmath>
#include <numbers>

namespace pal::answer {
namespace {

class Evaluator {
public:
    /// A power has at most `maxBits`, and what a double stands in for stays below `maxInexact`.
    Evaluator(QStringView text, int maxBits, double maxInexact)
        : m_rest(text), m_maxBits(maxBits), m_maxInexact(maxInexact) {}

    std::optional<mpq_class> whole() {
        const mpq_class value = sum();
        return m_failed || !m_rest.trimmed().isEmpty() ? std::nullopt : std::optional(value);
    }

private:
    bool take(QStringView token) {
        m_rest = m_rest.trimmed();
        const bool found = !m_failed && m_rest.startsWith(token);
        m_rest = m_rest.mid(found ? token.size() : 0);
        return found;
    }

    mpq_class fail() {
        m_failed = true;
        return 1;
    }

    mpq_class inexact(double value) { return std::abs(value) < m_maxInexact ? mpq_class(value) : fail(); }

    mpq_class sum() {
        mpq_class value = product();
        for (bool adds = false; (adds = take(u"+")) || take(u"-");) {
            value += (adds ? 1 : -1) * product();
        }
        return value;
    }

    mpq_class product() {
        mpq_class value = power();
        while (!m_failed) {
            if (take(u"/")) {
                const mpq_class divisor = power();
                value /= divisor == 0 ? fail() : divisor;
            } else if (take(u"*") || (!m_rest.isEmpty() && QStringView(u"(√π").contains(m_rest[0]))) {
                value *= power();
            } else {
                break;
            }
        }
        return value;
    }

    mpq_class power() {
        if (take(u"-")) {
            return -power();
        }
        mpq_class base = atom();
        if (!take(u"^")) {
            return base;
        }
        const mpq_class exponent = power();
        if (exponent.get_den() != 1 || base == 0) {
            return inexact(std::pow(base.get_d(), exponent.get_d()));
        }
        const mpz_class times = abs(exponent.get_num());
        if (times * (mpz_sizeinbase(base.get_num_mpz_t(), 2) + mpz_sizeinbase(base.get_den_mpz_t(), 2)) > m_maxBits) {
            return fail();
        }
        mpz_pow_ui(base.get_num_mpz_t(), base.get_num_mpz_t(), times.get_ui());
        mpz_pow_ui(base.get_den_mpz_t(), base.get_den_mpz_t(), times.get_ui());
        return exponent < 0 ? mpq_class(1 / base) : base;
    }

    mpq_class atom() {
        if (take(u"π")) {
            return std::numbers::pi;
        }
        if (take(u"√")) {
            return inexact(std::sqrt(atom().get_d()));
        }
        if (take(u"(")) {
            const mpq_class value = sum();
            return take(u")") ? value : fail();
        }
        mpq_class value;
        mpq_class place = 1;
        const qsizetype lengthBefore = m_rest.size();
        for (bool decimals = false; !m_rest.isEmpty(); m_rest = m_rest.mid(1)) {
            if (m_rest[0].isDigit()) {
                value = value * 10 + m_rest[0].digitValue();
                place *= decimals ? 10 : 1;
            } else if (m_rest[0] != '.' || std::exchange(decimals, true)) {
                break;
            }
        }
        return m_rest.size() == lengthBefore ? fail() : mpq_class(value / place);
    }

    QStringView m_rest;
    int m_maxBits;
    double m_maxInexact;
    bool m_failed = false;
};

} // namespace

std::optional<mpq_class> evaluate(const QString& text) {
    static const QRegularExpression closedForm(R"(sqrt|pi|\*\*|[√π^])");
    constexpr qsizetype maxLength = 200; // Also bounds the recursion.
    if (text.size() > maxLength || !text.contains(closedForm)) {
        return std::nullopt;
    }
    const QString signs = QString(text).replace("**", "^").replace("sqrt", "√").replace("pi", "π").replace(u'×', '*');
    constexpr int maxBits = 100'000;
    constexpr double maxInexact = 1e12; // Past this a double no longer holds the thousandths that grading goes by.
    return Evaluator(signs, maxBits, maxInexact).whole();
}

std::optional<mpq_class> calculate(QStringView arithmetic) {
    constexpr qsizetype maxLength = 1000;
    constexpr int maxBits = 2000;
    return arithmetic.size() > maxLength ? std::nullopt : Evaluator(arithmetic, maxBits, 0).whole();
}

} // namespace pal::answer
