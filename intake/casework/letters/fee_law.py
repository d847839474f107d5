"""What the law of an office's clock says about fees, beyond the office's own schedule."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from intake.casework.letters.fees import FeeCategory


@dataclass(frozen=True)
class FeeLaw:
    # The provision under which a late office may not charge for searching, nor some requesters for copies.
    lateness_forfeits: str = ""
    # An estimate above this must carry the notice.
    notice_above: Decimal = Decimal(0)
    notice: str = ""


# By the key of the regime in directive.clocks.regimes.
FEE_LAWS: Mapping[str, FeeLaw] = {
    "us-federal": FeeLaw(lateness_forfeits="5 U.S.C. 552(a)(4)(A)(viii)"),
    "us-tx": FeeLaw(
        notice_above=Decimal(40),
        notice=(
            "Under Texas Government Code section 552.2615, your request is automatically withdrawn unless "
            "you respond in writing within 10 business days after the date on which this statement, or any "
            "updated statement, is sent. Tell us that you accept the estimated charges, that you are "
            "modifying your request, or that you have sent the Attorney General a complaint that you have "
            "been overcharged. You may respond by mail or in person, or by fax or email if this office has "
            "them. You must give us a mailing, fax or email address for these statements, and which you give"
            " is your choice. You may contact us about whether there is a less costly way to view the "
            "records."
        ),
    ),
}


def federal_categories(*, is_the_law: bool) -> tuple[FeeCategory, ...]:
    """5 U.S.C. 552(a)(4)(A)(ii) and (iv). Under another law they are a start, and none applies unchosen."""
    return (
        FeeCategory(key="commercial", name="Commercial use", pays_review=True),
        FeeCategory(
            key="educational",
            name="Educational or non-commercial scientific institution",
            pays_search=False,
            free_pages=100,
        ),
        FeeCategory(key="news-media", name="News media", pays_search=False, free_pages=100),
        FeeCategory(
            key="other",
            name="All other requesters",
            free_search_hours=Decimal(2),
            free_pages=100,
            is_default=is_the_law,
        ),
    )
