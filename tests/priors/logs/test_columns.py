import pytest

from directive.validation import InputError
from priors.logs import open_log
from tests.support.logs import brief

VALUES = {
    "reference": "R-24-{n}",
    "received": "3/1{n}/2024",
    "closed": "4/2{n}/2024",
    "text": "All emails about the repair of pier {n}",
    "requester": "Pat Doe",
    "organisation": "Harbor Times",
    "department": "Public Works",
    "outcome": "Full grant",
    "status": "Closed",
    "date": "3/2{n}/2024",
    "count": "{n}",
    "word": "Simple",
}


@pytest.mark.parametrize(
    "layout",
    [
        "Id=reference,Created At=received,Request Text=text,Due Date=date,"
        "Point of Contact=word,Status=status,"
        "Closed Date=closed,Closure Reasons=outcome,Departments=department,Requester Name=requester",
        "Reference No=reference,Request Type=word,Create Date=received,Required Completion Date=date,"
        "Close Date=closed,Customer Full Name=requester,Company Name=organisation,Public Record Desired=text",
        "request id=reference,requester=requester,requester organization=organisation,subject=text,"
        "date requested=received,date perfected=date,date completed=closed,status=status,fees charged=count",
        "Row=count,FOIA #=reference,Date of Request=date,Date Rec'd=received,Received By=word,"
        "Records Sought=text",
        "Case Number=reference,Date Records Request Received by Clerk=received,Nature of Request=text",
        "No de la demande=reference,Date de réception=received,Objet=text,Décision=outcome,Échéance=date",
        "Request Number / Numéro de la demande=reference,Date Received / Date de réception=received,"
        "Summary / Sommaire=text,Disposition=outcome,Number of Pages / Nombre de pages=count",
        "RequestID=reference,ReceivedDate=received,RequestDescription=text,ClosedDate=closed",
        "REQUESTOR NAME=requester,ORGANIZATION=organisation,DESCRIPTION OF REQUEST=text,"
        "DATE RECEIVED=received,DUE DATE=date",
        "Date=received,Name=requester,Request=text,Response Date=closed,Response=outcome",
        "PUBLIC RECORDS REQUEST #=reference,REQUESTDATE=date,DATERECEIVED=received,SUBJECT=text",
        "Records Request No=reference,Received=received,B1=count,B5=count,B6=count,Subject=text",
        "Request=reference,Date=received,Summary=text",
        "#=count,Tracking=reference,Opened=received,Title=word,Details=text",
        "Aktenzeichen=reference,Eingang=received,Gegenstand=text",
    ],
)
def test_columns_are_found_by_heading_and_values(layout):
    headings, kinds = zip(*(pair.split("=") for pair in layout.split(",")), strict=True)
    lines = [",".join(headings), *(",".join(VALUES[kind].format(n=n) for kind in kinds) for n in range(3, 9))]
    (table,) = open_log("\n".join(lines).encode()).guess().tables
    assert table.header_rows == [1]
    assert table.columns == {kind: i for i, kind in enumerate(kinds) if kind not in ("date", "count", "word")}


BODY = "A-1,3/14/2024,3/29/2024,Emails about the pier\nA-2,3/15/2024,3/30/2024,Maps of the old harbor\n"
ROWS = [("A-1", "2024-03-14", "Emails about the pier"), ("A-2", "2024-03-15", "Maps of the old harbor")]


@pytest.mark.parametrize(
    "top",
    [
        "",
        "Records log\n\n",
        "Request,Date,Date,Request\nNumber,Received,Closed,Description\n",
        "FOIA,Date,Date,Description of\nTracking,Request,Request,Records\nNumber,Received,Closed,Requested\n",
        "Case No.,Dates,,Subject\n,Received,Closed,\n",
        "Request,Dates,,\nID,Received,Closed,Subject\n",
        "Log\nOffice:,Clerk,Status:,All\nReceived between,1/1/2024,and,3/31/2024\nID,Received,"
        "Closed,Subject\n",
        '"Request\nID","Received\nDate",Closed,Subject\n',
    ],
)
def test_headers_may_be_missing_split_or_below_a_title(top):
    assert brief(top + BODY) == ROWS


def test_a_closing_date_is_never_taken_for_the_date_of_receipt():
    assert brief("ID,Date Closed,Subject\nA-1,3/14/2024,Old maps\n") == [("A-1", None, "Old maps")]


def test_a_guess_is_corrected_by_heading_or_letter():
    log = "ID,Received,Closed,Subject\n" + BODY
    assert brief(log, columns={"received": "closed", "text": "a", "reference": ""})[0] == (
        "",
        "2024-03-29",
        "A-1",
    )
    assert brief("ID,Received,Closed,Subject\n" + log, header_row=2) == ROWS


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        ({"columns": {"text": "Topic"}}, "no column is named 'Topic'; the columns are A ID, B Received"),
        ({"columns": {"colour": "A"}}, "no field is named 'colour'"),
        ({"sheets": ["May"]}, "no sheet is named 'May'"),
        ({"header_row": 9}, "row 9 is empty"),
    ],
)
def test_a_wrong_correction_is_explained(correction, message):
    with pytest.raises(InputError, match=message):
        brief("ID,Received,Closed,Subject\n" + BODY, **correction)
